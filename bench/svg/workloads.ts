/** The files that the SVG benchmark draws: real ones where a package has them, and otherwise generated from a seed. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

export interface Workload {
  readonly files: readonly Buffer[];
  readonly scale: number;
  readonly font?: string;
  /** Whether all the files are started at once. */
  readonly together?: boolean;
}

interface IconSet {
  readonly icons: Record<string, { readonly body: string }>;
}

export const TIGER = join(import.meta.dirname, '../../assets/tiger/tiger.svg');
const TIGER_WIDTH = 612;
const EMOJI_COUNT = 500;
const EMOJI_SIDE = 128;
const MAP_BYTES = 20e6;

const require = createRequire(import.meta.url);

function page(width: number, height: number, body: string): Buffer {
  const namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
  return Buffer.from(`<svg ${namespaces} width="${width}" height="${height}">${body}</svg>`);
}

/** Whole numbers below a bound, from Park and Miller's generator. */
function dice(seed: number): (bound: number) => number {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

const repeat = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join('');

function spread<Item>(items: readonly Item[]): Item[] {
  const count = Math.min(EMOJI_COUNT, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

function emoji(folder?: string): Workload {
  if (folder === undefined) {
    const { icons } = JSON.parse(readFileSync(require.resolve('@iconify-json/noto/icons.json'), 'utf8')) as IconSet;
    return { files: spread(Object.values(icons)).map(({ body }) => page(EMOJI_SIDE, EMOJI_SIDE, body)), scale: 1 };
  }
  const names = readdirSync(folder).filter((name) => name.endsWith('.svg'));
  if (names.length === 0) throw new Error(`'${folder}' holds no SVG file`);
  return { files: spread(names.sort()).map((name) => readFileSync(join(folder, name))), scale: 1 };
}

function text(): Workload {
  const roll = dice(1);
  const word = (): string => repeat(2 + roll(7), () => 'eeeettaaooiinnsshrdlcumwfgypbvkETA019'[roll(37)]);
  const line = (index: number): string =>
    `<text x="${20 + 630 * (index % 3)}" y="${24 + 16 * Math.floor(index / 3)}">${repeat(11, () => `${word()} `)}` +
    `<tspan fill="#05a">${word()}</tspan></text>`;
  const body = `<rect width="100%" height="100%" fill="#fff"/><g font-family="DejaVu Sans" font-size="12">`;
  const font = require.resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf');
  return { files: [page(1920, 1640, `${body}${repeat(300, line)}</g>`)], scale: 1, font };
}

function filters(): Workload {
  const roll = dice(2);
  const effects = [
    '<feGaussianBlur in="SourceAlpha" stdDeviation="5"/><feOffset dx="3" dy="4" result="shape"/>' +
      '<feFlood flood-opacity=".5"/><feComposite in2="shape" operator="in"/><feBlend in="SourceGraphic"/>',
    '<feGaussianBlur stdDeviation="6"/>',
    '<feColorMatrix type="hueRotate" values="70"/><feDropShadow stdDeviation="3"/>',
  ];
  const card = (index: number): string =>
    `<g filter="url(#f${index % effects.length})" transform="translate(${20 + 240 * (index % 8)} ${20 + 180 * (index >> 3)})">` +
    `<rect width="200" height="140" rx="16" fill="hsl(${roll(360)},70%,60%)"/>` +
    `<circle cx="${50 + roll(100)}" cy="70" r="40" fill="hsl(${roll(360)},70%,40%)"/></g>`;
  const definitions = repeat(effects.length, (index) => `<filter id="f${index}">${effects[index]}</filter>`);
  return { files: [page(1920, 1080, definitions + repeat(48, card))], scale: 1 };
}

function map(): Workload {
  const roll = dice(3);
  const corners = 60;
  let body = '';
  while (body.length < MAP_BYTES) {
    const [x, y, radius] = [roll(1920), roll(1080), 4 + roll(16)];
    const outline = repeat(corners, (corner) => {
      const [angle, reach] = [(2 * Math.PI * corner) / corners, radius * (0.9 + roll(200) / 1000)];
      return `${corner ? 'L' : 'M'}${(x + reach * Math.cos(angle)).toFixed(2)} ${(y + reach * Math.sin(angle)).toFixed(2)}`;
    });
    body += `<path fill="hsl(${roll(360)},40%,70%)" stroke="#444" stroke-width=".5" d="${outline}Z"/>\n`;
  }
  return { files: [page(1920, 1080, body)], scale: 1 };
}

/** A heat map as plotting programs write one: a short element for each cell, and one clip on them all. */
function cells(): Workload {
  const roll = dice(4);
  const cell = (index: number): string =>
    `<rect x="${4 * (index % 240)}" y="${4 * Math.floor(index / 240)}" width="4" height="4" clip-path="url(#axes)" ` +
    `style="fill: rgb(${roll(256)}, ${roll(256)}, 128)"/>\n`;
  const axes = '<clipPath id="axes"><rect x="1.5" y="1.5" width="957" height="537"/></clipPath>';
  return { files: [page(960, 540, axes + repeat(240 * 135, cell))], scale: 1 };
}

/** A QR code, whose elements are as short as any can be. */
function squares(): Workload {
  const roll = dice(5);
  const square = (index: number): string =>
    roll(2) ? `<rect x="${index % 177}" y="${Math.floor(index / 177)}" width="1" height="1" fill="#000000"/>\n` : '';
  return { files: [page(177, 177, repeat(177 ** 2, square))], scale: 3 };
}

/** Markers with a fill, a stroke and an opacity, so that each needs a layer. */
function layers(): Workload {
  const roll = dice(6);
  const marker = (): string =>
    `<circle cx="${roll(1920)}" cy="${roll(1080)}" r="${4 + roll(12)}" fill="#08f" stroke="#024" opacity=".6"/>`;
  return { files: [page(1920, 1080, repeat(2000, marker))], scale: 1 };
}

export const WORKLOADS: Record<string, (emojiFolder?: string) => Workload> = {
  tiger: () => ({ files: [readFileSync(TIGER)], scale: 1920 / TIGER_WIDTH }),
  emoji,
  together: (folder) => ({ ...emoji(folder), together: true }),
  text,
  filters,
  '20 MB': map,
  cells,
  squares,
  layers,
};
