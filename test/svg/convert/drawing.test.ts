import { describe, expect, test } from 'vitest';
import { renderSvg } from '../../../src/index.js';
import { drawnLike, pixelAt, svgOf } from '../../support/letters.js';

const ALL = '<rect width="100%" height="100%"';
const DOT = '<rect width="1" height="1"';
const RED_THEN_BLUE = '<stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="blue"/>';

// prettier-ignore
const PICTURES: Record<string, [name: string, expected: string, body: string][]> = {
  shapes: [
    ['a rectangle in percent', '.##./....', '<rect x="25%" width="50%" height="50%"/>'],
    ['a polygon with an odd coordinate', '##..', '<polygon points="0,0 2,0 2,1 0,1 9"/>'],
    ['crisp edges through the centres of pixels', '.../.#./...', '<rect x=".5" y=".5" width="1" height="1" shape-rendering="crispEdges"/>'],
    ['even-odd', '#..#', '<path fill-rule="evenodd" d="M0 0H3V1H0zM1 0H4V1H1z"/>'],
    ['an odd dash list with an offset', '.#.#', '<path d="M0 .5H4" stroke="#000" stroke-dasharray="1" stroke-dashoffset="1"/>'],
    ['dashes against pathLength', '###.', '<path d="M0 .5H4" stroke="#000" pathLength="100" stroke-dasharray="75 100"/>'],
    ['the stroke under the fill', 'RBBR', '<rect x="1" y="-9" width="2" height="19" fill="blue" stroke="red" stroke-width="2" paint-order="stroke"/>'],
    ['a stroke that does not scale', '.##.', '<path d="M.2 0V1" transform="scale(10)" stroke="#000" stroke-width="2" vector-effect="non-scaling-stroke"/>'],
    ['a miter past its limit, which is bevelled', '##..', '<path d="M0 -1H2H0" stroke="#000" stroke-width="8" stroke-miterlimit="1"/>'],
    ['a miter that is cut off at its limit', '#####.', '<path d="M0 -1H2H0" stroke="#000" stroke-width="4" stroke-miterlimit="1.5" stroke-linejoin="miter-clip"/>'],
    ['arcs between lines, which are that too', '#####.', '<path d="M0 -1H2H0" stroke="#000" stroke-width="4" stroke-miterlimit="1.5" stroke-linejoin="arcs"/>'],
    ['coordinates beyond float32', '.#..', '<rect x="1000000001" width="1" height="1" transform="translate(-1e9)"/>'],
    ['a visible child of a hidden group', '.#', `<g visibility="hidden">${DOT}/>${DOT} x="1" visibility="visible"/></g>`],
    ['a transform about the fill box', '...#', '<rect x="1" width="3" height="1" style="transform-box: fill-box; transform-origin: right; transform: scaleX(.33333333)"/>'],
  ],
  paints: [
    ['a gradient over the bounding box', '.RB.', `<linearGradient id="g">${RED_THEN_BLUE}</linearGradient><rect x="1" width="2" height="1" fill="url(#g)"/>`],
    ['stops from a template, reflected', 'RBBR', `<linearGradient id="t">${RED_THEN_BLUE}</linearGradient><linearGradient id="g" href="#t" x2=".5" spreadMethod="reflect"/>${ALL} fill="url(#g)"/>`],
    ['outer stops, which reflection never shows', '#####', `<linearGradient id="g" x1=".1" x2=".3" spreadMethod="reflect"><stop stop-color="red"/><stop/><stop offset="1"/><stop offset="1" stop-color="red"/></linearGradient>${ALL} fill="url(#g)"/>`],
    ['the same stops as padding', 'R#R', `<linearGradient id="g" x1=".4" x2=".6"><stop stop-color="red"/><stop/><stop offset="1"/><stop offset="1" stop-color="red"/></linearGradient><linearGradient id="r" href="#g" spreadMethod="repeat"/>${ALL} fill="url(#r)"/>${ALL} fill="url(#g)"/>`],
    ['a transform attribute, which a gradient does not have', 'RB', `<linearGradient id="g" transform="scale(9)">${RED_THEN_BLUE}</linearGradient>${ALL} fill="url(#g)"/>`],
    ['a transform in CSS, which beats gradientTransform', 'RBBB', `<linearGradient id="g" gradientTransform="scale(9)" style="transform: scale(.5)">${RED_THEN_BLUE}</linearGradient>${ALL} fill="url(#g)"/>`],
    ['an invalid transform in CSS, which does not', 'RBBB', `<linearGradient id="g" gradientTransform="scale(.5)" style="transform: rotate(1px)">${RED_THEN_BLUE}</linearGradient>${ALL} fill="url(#g)"/>`],
    ['an invalid transform in CSS on a shape', '.#.#', `${DOT} transform="translate(1)" style="transform: bogus"/>${DOT} style="transform: translate(3px); transform: scale()"/>`],
    ['no transform in CSS', '#.', `${DOT} transform="translate(1)" style="transform: none"/>`],
    ['a percent sign after a space', 'BB', `<linearGradient id="g">${RED_THEN_BLUE.replaceAll('.5', '50 %')}</linearGradient>${ALL} fill="url(#g)"/>`],
    ['a focal radius', 'RRRB', `<radialGradient id="g" gradientUnits="userSpaceOnUse" cx="0" cy=".5" r="4" fr="2">${RED_THEN_BLUE}</radialGradient>${ALL} fill="url(#g)"/>`],
    ['a fallback', 'GG', `${ALL} fill="url(#missing) lime"/>`],
    ['currentColor, inherited as a keyword', 'B', `<g color="red" fill="currentColor">${ALL} color="blue"/></g>`],
    ['a pattern', '.R.R/....', `<pattern id="p" x="1" width="2" height="2" patternUnits="userSpaceOnUse">${DOT} fill="red"/></pattern>${ALL} fill="url(#p)"/>`],
    ['the seam of a huge pattern', 'BBRR', `<pattern id="p" x="2" width="1e6" height="1e6" patternUnits="userSpaceOnUse"><rect width="1e6" height="1e6" fill="blue"/><rect width="9" height="9" fill="red"/></pattern>${ALL} fill="url(#p)"/>`],
    ['a pattern that paints itself', 'G', `<pattern id="p" width="1" height="1">${DOT} fill="url(#p) lime"/></pattern>${ALL} fill="url(#p)"/>`],
  ],
  structure: [
    ['use, which its target inherits from', '#.R.', `${DOT} id="a"/><use href="#a" x="2" fill="red"/>`],
    ['a use of its own ancestor', '#.', `<g id="a">${DOT}/><use href="#a" x="1"/></g>`],
    ['a symbol, fitted and clipped', '.##.', '<symbol id="s" viewBox="0 0 8 4"><rect x="-50" width="99" height="4"/></symbol><use href="#s" x="1" width="2" height="1"/>'],
    ['a nested svg that overflows', '.###', '<svg x="1" width="1" overflow="visible"><rect width="9" height="1"/></svg>'],
    ['the first choice that applies', 'G', `<switch><foreignObject><p/></foreignObject>${ALL} systemLanguage="fr"/>${ALL} systemLanguage="de, en-GB" fill="lime"/>${ALL}/></switch>`],
    ['markers, turned and in the context colour', 'R..R/...R', '<marker id="m" orient="auto" refY=".5" overflow="visible"><rect width="1" height="1" fill="context-stroke"/></marker><path d="M0 .5H3.5" stroke="red" stroke-opacity="0" marker-start="url(#m)"/><path d="M3.5 0V1" stroke="red" stroke-opacity="0" style="marker: url(#m)"/>'],
    ['a marker at an about-turn', '#.', '<marker id="m" orient="auto" refY=".5" overflow="visible"><rect width="1" height="1"/></marker><path d="M1 9V.5V9" marker-mid="url(#m)"/>'],
    ['editor metadata', '#', `<x:rect xmlns:x="urn:x" width="9" height="9" fill="red"/><metadata>${ALL} fill="red"/></metadata>${DOT}/>`],
  ],
  effects: [
    ['a clip of two shapes, whatever their paint', 'R..R', `<clipPath id="c">${DOT} fill="none"/>${DOT} x="3" opacity="0"/></clipPath>${ALL} fill="red" clip-path="url(#c)"/>`],
    ['a clip on a clip', '.#..', `<clipPath id="a"><rect width="2" height="1"/></clipPath><clipPath id="b" clip-path="url(#a)"><rect x="1" width="3" height="1"/></clipPath>${ALL} clip-path="url(#b)"/>`],
    ['a clip through two uses', '#.', `<defs>${DOT} id="a"/><use id="b" href="#a"/></defs><clipPath id="c"><use href="#b"/></clipPath>${ALL} clip-path="url(#c)"/>`],
    ['a clip that neighbours share', 'RB../RRG.', `<clipPath id="c"><path d="M0 0H2V1H3V2H0z"/></clipPath>${ALL} fill="red" clip-path="url(#c)"/>${DOT} x="1" fill="blue" clip-path="url(#c)"/>${ALL} x="2" fill="lime" clip-path="url(#c)"/>`],
    ['a shared clip, which moves with each shape', 'R.B.', `<clipPath id="c"><path d="M0 0H1V1H0z"/></clipPath>${ALL} fill="red" clip-path="url(#c)"/>${ALL} fill="blue" clip-path="url(#c)" transform="translate(2)"/>`],
    ['a shared clip on a shape that blends', 'R#R', `<clipPath id="c"><path d="M0 0H2V1H0z"/></clipPath>${ALL} fill="red"/>${DOT} fill="red" clip-path="url(#c)"/><rect x="1" width="2" height="1" fill="blue" clip-path="url(#c)" style="mix-blend-mode: multiply"/>`],
    ['a shared clip that fits each box', '#.#.', `<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath><rect width="2" height="1" clip-path="url(#c)"/><rect x="2" width="2" height="1" clip-path="url(#c)"/>`],
    ['a shared clip in percent of each viewport', '##../#...', `<clipPath id="c"><rect width="50%" height="2"/></clipPath><rect width="4" height="1" clip-path="url(#c)"/><svg y="1" width="2"><rect width="4" height="1" clip-path="url(#c)"/></svg>`],
    ['a shared clip whose own clip fits each box', '#.#.', `<clipPath id="b" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath><clipPath id="c" clip-path="url(#b)">${ALL}/></clipPath><rect width="2" height="1" clip-path="url(#c)"/><rect x="2" width="2" height="1" clip-path="url(#c)"/>`],
    ['a shared clip that leads back to one of its shapes', '#..#', `<clipPath id="c"><use href="#a"/>${DOT} x="3"/></clipPath>${DOT} id="a" clip-path="url(#c)"/>${ALL} clip-path="url(#c)"/>`],
    ['an empty clip', '..', `<clipPath id="c"/>${ALL} clip-path="url(#c)"/>`],
    ['a basic shape as a clip', '.##.', `${ALL} style="clip-path: inset(0 25%)"/>`],
    ['a luminance mask', 'R...', `<mask id="m">${DOT} fill="#fff"/>${DOT} x="1"/></mask>${ALL} fill="red" mask="url(#m)"/>`],
    ['an alpha mask', '.R..', `<mask id="m" mask-type="alpha">${DOT} x="1"/></mask>${ALL} fill="red" mask="url(#m)"/>`],
    ['blending, and isolation', '#B', `${ALL} fill="red"/>${DOT} fill="blue" style="mix-blend-mode: multiply"/><g style="isolation: isolate">${DOT} x="1" fill="blue" style="mix-blend-mode: multiply"/></g>`],
  ],
  css: [
    ['attribute, type, class, id and style in turn', 'RGBW', `<style>#i { fill: blue } .c { fill: lime } rect { fill: red }</style>${DOT} fill="#000"/>${DOT} x="1" class="b c"/>${DOT} x="2" class="c" id="i"/>${DOT} x="3" id="i" style="fill: white"/>`],
    ['!important', 'G', `<style>rect { fill: lime !important }</style>${DOT} style="fill: red"/>`],
    ['ancestors, and siblings that are none', 'RB#G', `<style>.a rect { fill: red } .a + g > rect { fill: blue } .b .c + rect { fill: lime }</style><g class="a"><g>${DOT}/></g></g><g>${DOT} x="1"/></g><g class="b">${DOT} x="2" class="c a"/>${DOT} x="3"/></g>`],
    ['combinators and pseudo-classes', 'R#B', `<style>g > :first-child { fill: red } rect + rect[x="2"], rect:hover { fill: blue }</style><g>${DOT}/>${DOT} x="1"/>${DOT} x="2"/></g>`],
    ['namespaces', 'RBG#', `<style>@namespace s "http://www.w3.org/2000/svg"; s|a s|rect { fill: red } :is([*|label=b]) { fill: blue } use[xlink|href] { fill: lime } [|label] { fill: red }</style><a>${DOT}/></a>${DOT} x="1" ink:label="b"/><use xlink:href="#r" x="-1"/>${DOT} id="r" x="3" ink:label="c"/>`],
    ["each sheet's own prefixes", 'R', `<style>@namespace s "http://www.w3.org/2000/svg"; s|rect { fill: red }</style><style>@namespace s "urn:other"; s|rect { fill: blue }</style>${DOT}/>`],
    ['other namespaces', '#', `<style>@namespace h url(http://www.w3.org/1999/xhtml); h|*, h|a rect, g > unknown|rect, [h|width] { fill: red }</style><a><g>${DOT}/></g></a>`],
    [':defined and :dir()', 'G', `<style>rect:defined:dir(ltr) { fill: lime } rect:defined:dir(rtl) { fill: red }</style>${DOT}/>`],
    ['media', 'G', `<style>@media screen and (max-width: 9px) { * { fill: lime } } @media print, (prefers-color-scheme: dark) { * { fill: red } }</style>${DOT}/>`],
    ['variables, fallbacks and cycles', 'RBG', `<style>:root { --a: var(--b); --b: red; --x: var(--y); --y: var(--x) }</style>${DOT} fill="var(--a, var(--none))"/>${DOT} x="1" style="fill: var(--none, var(--no, blue))"/>${DOT} x="2" style="fill: var(--x, lime)"/>`],
    ['an invalid value, which yields to the weaker', 'R', `${DOT} fill="red" style="/* a; b */ fill: nonsense"/>`],
    ['modern colours', 'GBW', `${DOT} fill="hsl(120 100% 50%)"/>${DOT} x="1" fill="rgb(0 0 100%)"/>${DOT} x="2" style="fill: oklch(1 0 0)"/>`],
    ['geometry in CSS, in ems', '##..', '<rect height="1" style="width: 2em; font-size: 1px"/>'],
  ],
};

describe.each(Object.entries(PICTURES))('%s', (_, pictures) => {
  test.each(pictures)('%s', async (_name, expected, body) => {
    expect(await drawnLike(expected, body)).toBe(expected);
  });
});

test('crisp edges leave the paint where it is', async () => {
  const pattern = `<pattern id="p" width="2" height="2" patternUnits="userSpaceOnUse">${DOT}/></pattern>`;
  const { data } = await renderSvg(svgOf(`${pattern}${ALL} fill="url(#p)" shape-rendering="crispEdges"/>`, 4));
  expect([...data].filter((_, i) => i % 4 === 3)).toEqual([255, 0, 255, 0]);
});

// Worked from CSS Compositing 1, for a source of 0, 0.8 and 0.2 over a backdrop of 0.6, 0.2 and 0.4.
test.each([
  ['multiply', [0, 41, 20]],
  ['screen', [153, 214, 133]],
  ['overlay', [51, 82, 41]],
  ['darken', [0, 51, 51]],
  ['lighten', [153, 204, 102]],
  ['color-dodge', [153, 255, 128]],
  ['color-burn', [0, 0, 0]],
  ['hard-light', [0, 173, 41]],
  ['soft-light', [92, 89, 65]],
  ['difference', [153, 153, 51]],
  ['exclusion', [153, 173, 112]],
  ['hue', [24, 126, 50]],
  ['saturation', [219, 15, 117]],
  ['color', [0, 141, 35]],
  ['luminosity', [192, 90, 141]],
])('the blend mode %s, as a property and as a filter', async (mode, colour) => {
  const filter = `<filter id="f" color-interpolation-filters="sRGB"><feFlood flood-color="#0c3"/>`;
  for (const body of [
    `${ALL} fill="#936"/>${ALL} fill="#0c3" style="mix-blend-mode: ${mode}"/>`,
    `${filter}<feBlend in2="SourceGraphic" mode="${mode}"/></filter>${ALL} fill="#936" filter="url(#f)"/>`,
  ]) {
    expect(pixelAt(await renderSvg(svgOf(body)), 0)).toEqual([...colour, 255].map((c) => expect.closeTo(c, -0.4)));
  }
});

test.each([
  ['two shapes', `<g opacity=".4">${ALL} fill="red"/>${ALL} fill="blue"/></g>`],
  ['a fill and a stroke', `${ALL} fill="red" stroke="blue" stroke-width="9" opacity=".4"/>`],
  ['a lone shape, which needs no layer', `<g opacity=".8"><g>${ALL} fill="blue" fill-opacity=".5"/></g></g>`],
])('opacity fades %s as one', async (_, body) => {
  expect(pixelAt(await renderSvg(svgOf(body)), 0)).toEqual([0, 0, 255, 102]);
});

test('a clip that cuts a pixel fades what overlaps there once', async () => {
  const body = `<clipPath id="c"><rect width=".5" height="1"/></clipPath><g clip-path="url(#c)">${ALL}/>${ALL}/></g>`;
  expect([127, 128]).toContain(pixelAt(await renderSvg(svgOf(body)), 0)[3]);
});
