// Every feature is either drawn, or is an error that names it. These are the ones that are easy to pass over.
import { describe, expect, test } from 'vitest';
import { renderSvg } from '../../../src/index.js';
import { coveredArea, drawnLike, lettersOf, pixelAt, svgOf } from '../../support/letters.js';

const ALL = '<rect width="100%" height="100%"';
const DOT = '<rect width="1" height="1"';
const BLACK_DOT_MASK = `<mask id="m">${DOT}/></mask>`;
const rootWith = (style: string) => `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" style="${style}"/>`;

// prettier-ignore
const PICTURES: Record<string, [name: string, expected: string, body: string][]> = {
  math: [
    ['in geometry attributes', '.##.', '<rect x="calc(50% - 1px)" width="min(100%, 2em)" height="clamp(1px, 0px, 2px)" font-size="1"/>'],
    ['in CSS geometry, with variables', '..#.', `${DOT} style="--n: 4; x: calc(var(--n) * 1px / 2)"/>`],
    ['a variable in an attribute', '.#..', `${DOT} style="--x: 1px" x="var(--x)"/>`],
    ['in a transform', '...#', `${DOT} style="transform: translateX(calc(100% - 1px)) rotate(calc(1turn - 360deg))"/>`],
    ['in an origin', '.#..', `${DOT} style="transform-origin: calc(50% - 1px) 0; transform: scaleX(-1)"/>`],
    ['in a dash list', '#..#', '<path d="M0 .5H4" stroke="#000" stroke-dasharray="1, calc(1px + 1px)"/>'],
    ['in an opacity', '.', `${DOT} opacity="calc(50% * 2 - 100%)"/>`],
    ['in a font size', '###.', '<g font-size="2"><rect width="1em" height="1" font-size="calc(100% + 1px)"/></g>'],
    ['in a clip', '###.', `${ALL} style="clip-path: inset(0 calc(50% - 1px) 0 0)"/>`],
    ['in a filter function', '##..', `${DOT} style="filter: drop-shadow(calc(3px - 2px) 0)"/>`],
    ['in the units of a bounding box', '.##.', `<mask id="m" x="calc(50% - 25%)" width=".5">${ALL} fill="#fff"/></mask>${ALL} mask="url(#m)"/>`],
    ['the newer units', '.##.', '<rect x="25dvw" width="4ch" height="100cqh" font-size="1"/>'],
  ],
  transforms: [
    ['translate, rotate and scale, before transform', '##..', `${DOT} style="translate: 4px 1px; rotate: 180deg; scale: 2 1" transform="translate(1)"/>`],
    ['a turn out of the picture', '...#', `${DOT} style="transform-origin: center; -webkit-transform: rotateY(180deg)"/>`],
    ['about the stroke box', '...#', '<path d="M0 .5H1" stroke="#000" style="transform-box: stroke-box; transform: translateX(150%)"/>'],
  ],
  references: [
    ['a shape that is clipped by a use of itself', '.##.', '<clipPath id="c"><use href="#a"/></clipPath><rect id="a" x="1" width="2" height="1" stroke="#000" clip-path="url(#c)"/>'],
    ['the reference point of a symbol', '.##.', `<symbol id="s" viewBox="0 0 2 1" width="2" height="1" refX="center">${ALL}/></symbol><use href="#s" x="2"/>`],
    ['a marker on a stroke that does not scale', '#...', `<marker id="m" overflow="visible">${DOT}/></marker><path d="M0 0h1" transform="scale(3)" vector-effect="non-scaling-stroke" marker-start="url(#m)"/>`],
    ['a pattern in percent of the viewport, not of its view box', '##..', `<pattern id="p" width="1" height="1" viewBox="0 0 8 2"><rect width="100%" height="2"/></pattern>${ALL} fill="url(#p)"/>`],
    ['the centre of a marker', '.##.', `<marker id="m" markerWidth="4" refX="center"><rect x="1" width="2" height="1"/></marker><path d="M2 0h1" marker-start="url(#m)"/>`],
  ],
  images: [
    ['a drawing without a size, which takes its frame', '##..', `<image width="4" height="1" href="data:,${encodeURIComponent('<svg><rect width="50%" height="100%"/></svg>')}"/>`],
  ],
  effects: [
    ['clip', '.##.', `<svg clip="rect(auto, 1, 0, 1)">${ALL}/></svg>`],
    ['a box as a clip', '.##.', '<rect x="1" width="2" height="1" stroke="#000" style="clip-path: fill-box"/>'],
    ['the filter of a hidden shape', 'R', `<filter id="f"><feFlood flood-color="red"/></filter>${DOT} visibility="hidden" filter="url(#f)"/>`],
    ['mask-mode', '#.', `${BLACK_DOT_MASK}${ALL} mask="url(#m)" style="mask-mode: alpha"/>`],
    ['the mode in the mask shorthand', '#.', `${BLACK_DOT_MASK}${ALL} style="-webkit-mask: url(#m) alpha"/>`],
  ],
  css: [
    ['system colours', 'W#', `<g fill="red">${DOT} fill="Canvas"/>${DOT} x="1" fill="windowText"/></g>`],
    ['a keyword in capitals', 'B', `<g fill="blue">${DOT} fill="red" style="fill: INHERIT"/></g>`],
    ['invalid geometry, which leaves the attribute', '#.', `${DOT} style="width: intrinsic"/>`],
    ['a relative colour with math', 'B', `${DOT} fill="color(from yellow srgb calc(1 - r) calc(1 - g) calc(1 - b))"/>`],
    ['a colour beyond sRGB', 'R', `${DOT} fill="color(display-p3 1 0 0)"/>`],
    ['a dark scheme', 'RB', `<g style="color-scheme: light dark">${DOT} fill="light-dark(red, blue)"/></g><g style="color-scheme: dark">${DOT} x="1" fill="light-dark(red, rgb(0, 0, 255))"/></g>`],
    ['a colour for print', 'R', `${DOT} fill="#f00 device-cmyk(0, 1, 1, 0)"/>`],
    ['a variable as a whole shorthand', '###.', '<rect width="1em" height="1" style="--f: bold 3px/2 serif; font: var(--f)"/>'],
    ['cascade layers', 'GB', `<style>@layer a, b; .x { fill: lime } @layer b { rect { fill: blue } } @layer a { #i, #j { fill: red } }</style>${DOT} id="i" class="x"/>${DOT} id="j" x="1"/>`],
    ['inner layers, and important ones', 'GBR', `<style>@layer a, b; @layer b { .x { fill: lime } } @layer a.late { .x { fill: red } } @layer a { .y { fill: blue } @layer inner { .y { fill: red } } .z { fill: red !important } } .z { fill: blue !important }</style>${DOT} class="x"/>${DOT} x="1" class="y"/>${DOT} x="2" class="z"/>`],
    ['an import into a layer', 'GB', `<style>@import "data:,rect{fill:lime}" layer(a) supports(fill: red) screen; @import "data:,*{opacity:0}" supports(fill: bogus); .x { fill: blue } @layer b { :where(.x) { fill: red } }</style>${DOT}/>${DOT} x="1" class="x"/>`],
    ['@supports', 'G', `<style>@supports (fill: color-mix(in lab, red, red))and (not (outline: solid)) and (fill: initial) { * { fill: lime } } @supports (fill: bogus) or (-moz-appearance: none) { * { fill: red } }</style>${DOT}/>`],
    ["WebKit's name for the resolution", 'G', `<style>@media (-webkit-min-device-pixel-ratio: 0) { * { fill: lime } } @media (-webkit-device-pixel-ratio: 2) { * { fill: red } }</style>${DOT}/>`],
    ['variables that are initial or inherited', 'RB', `<g style="--a: blue">${DOT} style="--a: initial; fill: var(--a, red)"/>${DOT} x="1" style="--a: inherit; fill: var(--a, red)"/></g>`],
    ['a root that is flipped about its middle', '..#', `<style>svg { transform: scaleX(-1); transform-box: fill-box }</style>${DOT}/>`],
    ['a root that is clipped by a share of its viewport', '##..', `<style>svg { clip-path: inset(0 50% 0 0) }</style><rect width="2" height="1"/>`],
    ['an inner svg, which CSS does not size', '#..', '<style>svg { width: 3px }</style><svg width="1"><rect width="3" height="1"/></svg>'],
    ['neighbours of a stray shape', '.#', `${DOT} x="1"/>${DOT} x="-1e30"/><g transform="scale(9)">${DOT} y="1.7e308"/></g>`],
    ['a line from a stray point', '##.', '<path d="M-3.4e38 .5H2" stroke="#000"/>'],
    ['a use, which CSS moves', '.#', `<defs>${DOT} id="r"/></defs><use href="#r" style="x: 1px"/>`],
    ['the box of a vast group', '.#', '<filter id="f" x="0" y="0" width="1" height="1"><feFlood/></filter><g filter="url(#f)"><rect x="1" width="1e15" height="1"/></g>'],
    ['the largest rectangle', '#', '<rect width="1e308" height="1e308"/>'],
    ["a shape that clips a group by its children's strokes", '##..', '<g style="clip-path: inset(0 50% 0 0)"><path d="M1 .5H3" stroke="#000" stroke-width="2" stroke-linecap="square"/></g>'],
    ['a stroke on a group that its children lack', '.#..', '<g stroke="red" stroke-width="8" style="clip-path: inset(0 50% 0 25%)"><rect width="4" height="1" stroke="none"/></g>'],
    ['a shadow from far away', 'R.', `${DOT} x="-10000" style="filter: drop-shadow(10000px 0 red)"/>`],
    ['a vast rectangle', '../.#', '<rect x="1" y="1" width="1e20" height="1e20"/>'],
    ['a vast clip', '../.#', `<clipPath id="c"><rect x="1" y="1" width="1e20" height="1e20"/></clipPath>${ALL} clip-path="url(#c)"/>`],
    ['a hidden rectangular clip', '.', `<clipPath id="c"><rect width="4" height="4" visibility="hidden"/></clipPath>${DOT} clip-path="url(#c)"/>`],
    ['media ranges', 'GG', `<style>@media (1px &lt; width &lt;= 2px) and ((orientation: portrait) or (min-resolution: 1x)) { * { fill: lime } } @media (width > 2px), not (color) { * { fill: red } }</style>${ALL}/>`],
    ['what cannot be drawn, overridden', '#', `<style>rect { offset-path: path("M0 0H9") }</style>${DOT} style="offset-path: none"/>`],
    ['what cannot be drawn, hidden', '.', `${DOT} style="display: none; outline: 1px solid"/>`],
    ['the defaults that editors write', '#', `${DOT} style="text-decoration-style: solid; outline: none; font-variant-alternates: normal; vector-effect: none; shape-inside: none"/>`],
  ],
};

describe.each(Object.entries(PICTURES))('%s', (_, pictures) => {
  test.each(pictures)('%s', async (_name, expected, body) => {
    expect(await drawnLike(expected, body)).toBe(expected);
  });
});

test('a crisp line that is thinner than a pixel does not vanish', async () => {
  const body = '<path d="M1.25 0V1" stroke="#000" stroke-width=".25" shape-rendering="crispEdges"/>';
  expect(pixelAt(await renderSvg(svgOf(body)), 1)[3]).toBeCloseTo(255 / 4, -0.5);
});

test('a gradient can mix in linear light', async () => {
  const stops = '<stop/><stop offset="1" stop-color="#fff"/>';
  const body = `<linearGradient id="g" color-interpolation="linearRGB">${stops}</linearGradient>${ALL} fill="url(#g)"/>`;
  const image = await renderSvg(svgOf(body));
  // An eighth, three eighths and so on of full light, in sRGB.
  const expected = [99, 165, 207, 240].map((level) => expect.closeTo(level, -0.7));
  expect([0, 1, 2, 3].map((x) => pixelAt(image, x)[0])).toEqual(expected);
});

test('kernelUnitLength makes a convolution the same at any size', async () => {
  const filter = '<feConvolveMatrix order="2 1" targetX="1" kernelMatrix="0 1" kernelUnitLength="4" edgeMode="none"/>';
  const body = `<filter id="f" x="0" y="0" width="3" height="1">${filter}</filter><rect width="12" height="4" filter="url(#f)"/>`;
  for (const scale of [1, 3]) {
    const image = await renderSvg(svgOf(body, 36, 4), { scale });
    const alphas = Array.from({ length: image.width }, (_, x) => pixelAt(image, x + 2 * scale * image.width)[3]);
    expect([alphas.findIndex((a) => a > 127), alphas.findLastIndex((a) => a > 127) + 1]).toEqual([
      4 * scale,
      16 * scale,
    ]);
  }
});

test('the root can have a background and round corners', async () => {
  const rows = lettersOf(await renderSvg(rootWith('background: none 0 0 red; border-radius: 99px'))).split('/');
  expect([rows[0][0], rows[2].slice(1, 7)]).toEqual(['.', 'RRRRRR']);
});

describe('an error names', () => {
  test.each([
    'offset-path: path("M0 0H9")',
    'outline: 1px solid red',
    'mix-blend-mode: plus-darker',
    'vector-effect: non-rotation',
    'backdrop-filter: blur(1px)',
    'mask: url(#a), url(#b)',
    'clip-path: xywh(0 0 1px 1px)',
    'clip-path: circle(1px at left 1px top 1px)',
    'transform: rotateX(9deg) rotateY(9deg)',
    'transform: perspective(9px)',
    'rotate: x 9deg',
    'x: env(safe-area-inset-left)',
    'fill: attr(data-fill)',
    'filter: blur(attr(data-blur px))',
    'zoom: 2',
    'all: initial',
  ])('%s', async (declaration) => {
    await expect(renderSvg(svgOf(`${DOT} style='${declaration}'/>`))).rejects.toThrow(
      `<rect>: '${declaration}' cannot be drawn`,
    );
  });

  test.each(['border: 1px solid', 'background: linear-gradient(red, blue)'])('%s on the root', async (declaration) => {
    await expect(renderSvg(rootWith(declaration))).rejects.toThrow(`<svg>: '${declaration}' cannot be drawn`);
  });

  test.each([
    ['stroke-linejoin: arcs', '<path d="M0 0Q1 1 2 0H0" stroke="red" stroke-linejoin="arcs"/>'],
    ['other.svg#g', `<linearGradient id="g" href="other.svg#g"/>${DOT} fill="url(#g)"/>`],
    ['other.svg#f', `<filter id="f" href="other.svg#f"/>${DOT} filter="url(#f)"/>`],
    [
      'stop-color: env(x)',
      `<linearGradient id="g"><stop stop-color="env(x)"/></linearGradient>${DOT} fill="url(#g)"/>`,
    ],
    ['<video>', '<video xmlns="http://www.w3.org/1999/xhtml" src="a.mp4"/>'],
    ['<textArea>', '<textArea>words</textArea>'],
    ['@container', '<style>@container (width > 1px) { rect { fill: red } }</style>'],
  ])('%s', async (name, body) => {
    await expect(renderSvg(svgOf(body))).rejects.toThrow(name);
  });
});

test('masks that all lead to one another are refused', async () => {
  const ids = [...'abcdefghijkl'];
  const masks = ids.map((id) => `<mask id="${id}"><use href="#all"/></mask>`).join('');
  const shapes = ids.map((id) => `${DOT} mask="url(#${id})"/>`).join('');
  await expect(renderSvg(svgOf(`${masks}<g id="all">${shapes}</g>`))).rejects.toThrow('more than 100000 cycles');
});

test.each([
  [0, 1],
  [20, 1],
  [20, 2],
])('a filter that fills its clip does not pass it, turned by %i degrees, %i in a row', async (degrees, count) => {
  const region = 'x="15.6" y="5.6" width="9.8" height="9.8"';
  const definitions = `<filter id="f" filterUnits="userSpaceOnUse" ${region}><feFlood/></filter><clipPath id="c"><rect ${region}/></clipPath>`;
  const group = `<g transform="rotate(${degrees})" clip-path="url(#c)"><rect width="9" height="9" filter="url(#f)"/></g>`;
  const { data } = await renderSvg(svgOf(definitions + group.repeat(count), 40, 40));
  expect(Math.abs(coveredArea(data) - 9.8 ** 2)).toBeLessThan(2);
});
