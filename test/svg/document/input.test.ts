import { gzipSync } from 'node:zlib';
import { parse } from 'svg-parser';
import { expect, test } from 'vitest';
import { loadSvg, renderSvg, SvgError } from '../../../src/index.js';
import { LIMITS } from '../../../src/svg/limits.js';
import { lettersOf, pixelAt, svgOf } from '../../support/letters.js';

const BODY = '<defs>\n<rect id="é€" width="2"\nheight="1" fill="red"/></defs><use href="#&#233;&#x20ac;" x="1"/>';
const CLEAN = svgOf(BODY);
const declared = (encoding: string) => `<?xml version="1.0" encoding="${encoding}"?>\n${CLEAN}`;

test.each([
  ['text', CLEAN],
  ['text with a byte order mark', `\ufeff${declared('UTF-8')}`],
  ['an ArrayBuffer', new TextEncoder().encode(CLEAN).buffer],
  ['a byte order mark and CRLF', Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${declared('UTF-16')}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(declared('windows-1252').replace('€', '\x80'), 'latin1')],
  ['the encoding of embedded HTML', Buffer.from(CLEAN.replace('</svg>', '<desc><meta charset="koi8-r"/></desc>$&'))],
  ['gzip', gzipSync(CLEAN)],
  ['space before the declaration', `\n  ${declared('UTF-8')}`],
  ['no namespace', CLEAN.replace(/xmlns="[^"]*"/, '')],
  [
    'prefixes',
    CLEAN.replace(/<(\/?)/g, '<$1s:')
      .replace('xmlns', 'xmlns:l="http://www.w3.org/1999/xlink" xmlns:s')
      .replace('href', 'l:href'),
  ],
  [
    'entities',
    `<!DOCTYPE svg [<!ENTITY r "red"><!ENTITY a "<rect x='1' width='2' height='1' fill='&r;'/>">]>${svgOf('&a;')}`,
  ],
  [
    'entities that look like the end of their DOCTYPE, or escape twice',
    `<!DOCTYPE svg [<!ENTITY z "]>"><!ENTITY r "r&#38;#101;d"><!ENTITY a "<rect x='1' width='2' height='1' fill='&r;'/>">]>${svgOf('&a;')}`,
  ],
  [
    'attribute defaults, of which the first binds and none beats the tag',
    `<!DOCTYPE svg [<!ENTITY r "r&#101;d"><!-- <!ATTLIST rect fill CDATA "blue"> -->
      <!ATTLIST rect id ID #IMPLIED class CDATA "a > b" x CDATA "0" opacity CDATA #IMPLIED fill CDATA #FIXED '&r;'>
      <!ATTLIST rect fill CDATA "blue" opacity CDATA "0" width (2 | 3) "2">]>${svgOf('<rect x="1" height="1"/>')}`,
  ],
  ['a tree from svg-parser', parse(CLEAN)],
])('%s gives the same picture', async (_, input) => {
  expect(lettersOf(await renderSvg(input))).toBe('.RR.');
});

test.each([
  ['<svg>\n  <g></svg>', /^a\.svg:2:11: malformed XML: unexpected close tag/],
  ['', /^a\.svg:1:1: malformed XML/],
  ['<html/>', /^a\.svg:1:1: the root element must be <svg>, not <html>/],
  ['<svg width="0"/>', /the width of <svg> must be positive/],
  [gzipSync(CLEAN).subarray(0, 30), /^a\.svg: the gzip data is damaged/],
  [`<!DOCTYPE svg [<!ENTITY e SYSTEM "other.txt">]>${svgOf('<desc>&e;</desc>')}`, /undefined entity/],
])('bad input is named: %#', async (input, message) => {
  const error = await renderSvg(input, { fileName: 'a.svg', lenient: true }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SvgError);
  expect(error.message).toMatch(message);
});

test.each([
  ['<foreignObject width="1" height="1"><p/></foreignObject>', '<foreignObject>: this element cannot be drawn'],
  ['<g style="mask-image: conic-gradient(red)"/>', "<g>: 'mask: conic-gradient(red)' cannot be drawn"],
  ['<rect width="1" height="1" fill="url(#m)"/><meshgradient id="m"/>', '<rect>: a <meshgradient> cannot be drawn'],
  ['<rect width="1" height="1" style="x: env(left)"/>', "<rect>: 'x: env(left)' cannot be drawn"],
  [
    '<image href="data:,nonsense"/>',
    "<image>: cannot load 'data:,nonsense': it is not a sound PNG, JPEG, GIF or WebP file",
  ],
])('%s is an error, or with lenient a warning', async (element, reason) => {
  const svg = svgOf(`\n ${element}<rect x="3" width="1" height="1"/>`);
  await expect(renderSvg(svg)).rejects.toMatchObject({ reason, line: 2, column: 2 });
  const image = await renderSvg(svg, { lenient: true });
  expect([lettersOf(image).at(-1), image.warnings]).toEqual(['#', [`SVG:2:2: ${reason}`]]);
});

test.each([
  ['ric', '<rect width="2ric" height="1"/>'],
  ['ic', '<rect style="width: 2ic" height="1"/>'],
  ['lh', '<path d="M0 0H4" stroke-width="1lh"/>'],
  ['rlh', '<clipPath id="c"><circle r="1RLH"/></clipPath><rect width="4" height="1" clip-path="url(#c)"/>'],
])('a length in %s is invalid, and a warning says so', async (unit, body) => {
  const image = await renderSvg(svgOf(body));
  expect([lettersOf(image), image.warnings]).toEqual(['....', [expect.stringContaining(`the unit '${unit}'`)]]);
});

test('a capital is seven tenths of the font size high', async () => {
  const image = await renderSvg(
    svgOf('<rect font-size="10" x="calc(1rcap - 10.2px)" width="calc(1cap - 5px)" height="1cap"/>'),
  );
  expect([lettersOf(image), image.warnings]).toEqual(['.##.', []]);
});

const tenfold = (level: (n: number, inner: (text: string) => string) => string) =>
  Array.from({ length: 12 }, (_, n) => level(n, (text) => text.repeat(10))).join('');

test.each([
  [
    `<!DOCTYPE svg [<!ENTITY e12 "x">${tenfold((n, ten) => `<!ENTITY e${n} "${ten(`&e${n + 1};`)}">`)}]><svg id="&e0;"/>`,
    /entities expand to more than/,
  ],
  [
    `<!DOCTYPE svg [<!ATTLIST g class CDATA "${'a'.repeat(10_000)}">]>${svgOf('<g/>'.repeat(2000))}`,
    /attribute defaults and entities expand to more than/,
  ],
  ['<!DOCTYPE svg [<!ENTITY a "&b;"><!ENTITY b "&a;">]><svg id="&a;"/>', /refers to itself/],
  [
    svgOf(tenfold((n, ten) => `<g id="g${n}">${ten(`<use href="#g${n + 1}"/>`)}</g>`)),
    /references expand to more than/,
  ],
  [svgOf('<g>'.repeat(LIMITS.depth)), /nested more than 256 deep/],
  [svgOf(`<g ${Array.from({ length: 100_000 }, (_, i) => `a${i}=''`).join(' ')}/>`), /more than 1024 attributes/],
  [svgOf('', 20_000), /20000x1, but a side can have 16384 pixels/],
  [
    svgOf(`<path d="M0 0${'H1000H0'.repeat(1000)}" stroke="red" stroke-dasharray=".1"/>`, 1000),
    /^SVG: it is too complex to draw. The path needs too many points/,
  ],
])('a limit is refused: %#', async (svg, message) => {
  const error = await renderSvg(svg, { lenient: true }).catch((error: unknown) => error);
  expect(error).toBeInstanceOf(SvgError);
  expect((error as SvgError).message).toMatch(message);
});

test('layers can nest almost to the limit', async () => {
  const depth = LIMITS.depth - 2;
  const layer = '<svg opacity=".9999"><rect width="1" height="1"/>';
  expect(pixelAt(await renderSvg(svgOf(layer.repeat(depth) + '</svg>'.repeat(depth))), 0)[3]).toBeGreaterThan(250);
});

test.each([
  ['width="1in" height="72pt"', 96, 96],
  ['viewBox="5 5 40 20" width="100%"', 40, 20],
  ['viewBox="0 0 40 20" height="10"', 20, 10],
  ['', 7, 9],
])('the size of <svg %s>', async (attributes, width, height) => {
  expect(await loadSvg(`<svg ${attributes}><rect x="2" width="5" height="9"/></svg>`)).toMatchObject({ width, height });
});

test.each([
  [{ width: 4 }, 'RRRR/RRRR'],
  [{ scale: 0.5 }, 'R'],
  [{ width: 4, height: 1, background: 'hsl(240 100% 50%)' }, 'BRRB'],
])('the options %j', async (options, expected) => {
  const svg = svgOf('<rect x="-9" width="99" height="1" fill="red"/>', 2, 1);
  expect(lettersOf(await renderSvg(svg, options))).toBe(expected);
});

test.each([0, 31, 32, 39])(
  'attribute %i of forty may come again on the next tag, but not on its own',
  async (index) => {
    const forty = Array.from({ length: 40 }, (_, i) => `a${i}=''`).join(' ');
    await expect(renderSvg(svgOf(`<g ${forty}/><g ${forty}/>`))).resolves.toMatchObject({ warnings: [] });
    await expect(renderSvg(svgOf(`<g ${forty} a${index}=''/>`))).rejects.toThrow(`duplicate attribute: a${index}`);
  },
);
