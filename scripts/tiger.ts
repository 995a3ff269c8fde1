/** Turns assets/tiger/tiger.svg into a module of plain data, so that drawing the Tiger loads no SVG parser. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parse, type ElementNode, type Node } from 'svg-parser';
import svgpath from 'svgpath';
import type { Rgba } from '../src/cli/colour.js';
import type { Artwork, ArtworkDraw } from '../src/cli/inputs/artwork.js';

const SOURCE = 'assets/tiger/tiger.svg';
const OUTPUT_FOLDER = 'src/cli/inputs/generated';
const DECIMALS = 4;

type Attributes = Partial<Record<string, string | number>>;

function isElement(node: Node | string): node is ElementNode {
  return typeof node !== 'string' && node.type === 'element';
}

/** Every attribute is inherited, the transform included: the file has only one. */
function drawsUnder(element: ElementNode, inherited: Attributes): ArtworkDraw[] {
  const attributes = { ...inherited, ...element.properties };
  if (element.tagName === 'path') return [drawOf(attributes)];
  return element.children.filter(isElement).flatMap((child) => drawsUnder(child, attributes));
}

function drawOf(attributes: Attributes): ArtworkDraw {
  const { d, fill, stroke, transform = '' } = attributes;
  const segments = segmentsOf(String(d), String(transform));
  return {
    cmds: segments.map(([letter]) => letter).join(''),
    coords: segments.flatMap(([, ...coords]) => coords),
    fill: fill === 'none' ? undefined : { rule: 'nonzero', paint: { color: colourOf(String(fill)) } },
    stroke:
      stroke === undefined
        ? undefined
        : {
            width: rounded(Number(attributes['stroke-width'] ?? 1) * scaleOf(String(transform))),
            cap: attributes['stroke-linecap'] === 'round' ? 'round' : 'butt',
            join: 'miter',
            miter: Number(attributes['stroke-miterlimit']),
            paint: { color: colourOf(String(stroke)) },
          },
  };
}

function segmentsOf(pathData: string, transform: string): [string, ...number[]][] {
  const segments: [string, ...number[]][] = [];
  svgpath(pathData)
    .abs()
    .transform(transform)
    .iterate(([letter, ...coords]) => void segments.push([letter.toUpperCase(), ...coords.map(rounded)]));
  return segments;
}

/** What a uniform transform does to lengths. */
function scaleOf(transform: string): number {
  const [[, x0, y0], [, x1, y1]] = segmentsOf('M0 0L1 0', transform);
  return Math.hypot(x1 - x0, y1 - y0);
}

/** From `#rrggbb`. */
function colourOf(hex: string): Rgba {
  const [red, green, blue] = Buffer.from(hex.slice(1), 'hex');
  return [rounded(red / 255), rounded(green / 255), rounded(blue / 255), 1];
}

function rounded(value: number): number {
  return Number(value.toFixed(DECIMALS));
}

const root = parse(readFileSync(SOURCE, 'utf8')).children[0] as ElementNode;
const tiger: Artwork = {
  width: Number(root.properties?.width),
  height: Number(root.properties?.height),
  draws: drawsUnder(root, {}),
};

mkdirSync(OUTPUT_FOLDER, { recursive: true });
// V8 reads JSON faster than it reads the same data as source.
writeFileSync(
  `${OUTPUT_FOLDER}/tiger.ts`,
  `// Generated from ${SOURCE}. Its licence is in assets/tiger/CREDITS.md.
import type { Artwork } from '../artwork.js';

export const TIGER = JSON.parse('${JSON.stringify(tiger)}') as Artwork;
`,
);
