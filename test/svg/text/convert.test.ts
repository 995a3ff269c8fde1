import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { Resvg } from '@resvg/resvg-js';
import { describe, expect, test } from 'vitest';
import { compress } from 'woff2-encoder';
import { decodePng } from '../../../src/codec/png-decode.js';
import { loadSvg, renderSvg } from '../../../src/index.js';
import { diffImages } from '../../../src/report/pixel-diff.js';
import { Shape } from '../../../src/scene/index.js';
import { assemble, recordsOf, tablesOf, tagOf } from '../../../src/scene/text/sfnt.js';
import { FONT_FOLDER, fontFile } from '../../support/fonts.js';

const OPTIONS = { fonts: [FONT_FOLDER], systemFonts: false };
/** DejaVu Sans Mono has 2048 units to the em, and every letter is 1233 wide. */
const CELL = (20 * 1233) / 2048;

const page = (body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="200" height="100" ` +
  `font-family="DejaVu Sans Mono" font-size="20"><path id="p" d="M10 70Q100 0 190 70" fill="none"/>${body}</svg>`;

async function boxOf(body, id = 't') {
  const { root } = await loadSvg(page(body), OPTIONS);
  const { x, y, width, height } = root.find(id).outlineBounds();
  return { left: x, right: x + width, top: y, bottom: y + height };
}

async function pixelsOf(body, options = {}) {
  const { data } = await renderSvg(page(body), { ...OPTIONS, ...options });
  expect(data.some(Boolean)).toBe(true);
  return Buffer.from(data).toString('base64');
}

describe('layout', () => {
  test.each([
    ['<text id="t" x="10">abc</text>', 10, 10 + 3 * CELL],
    ['<text id="t" x="100" text-anchor="middle">ab</text>', 100 - CELL, 100 + CELL],
    ['<text id="t" x="100" text-anchor="end" letter-spacing="3">ab</text>', 97 - 2 * CELL, 100],
    ['<text id="t" x="100" direction="rtl">ab</text>', 100 - 2 * CELL, 100],
    ['<text id="t">\n  a \t b\n</text>', 0, 3 * CELL],
    ['<text id="t" xml:space="preserve"> a  b</text>', 0, 5 * CELL],
    ['<text id="t" word-spacing="7">a b</text>', 0, 3 * CELL + 7],
    ['<text id="t" x="5" textLength="90">abc</text>', 5, 95],
    ['<text id="t" textLength="90" lengthAdjust="spacingAndGlyphs">abc</text>', 0, 90],
    ['<text x="1 50 90">a<tspan id="t" dx="4">b</tspan>c</text>', 54, 54 + CELL],
    ['<text>a<tspan display="none">b</tspan><tspan id="t">c</tspan></text>', CELL, 2 * CELL],
    ['<text>a<tspan visibility="hidden">b</tspan><tspan id="t">c</tspan></text>', 2 * CELL, 3 * CELL],
    ['<text x="0 30 60">\u{1d670}<tspan id="t">b</tspan></text>', 30, 30 + CELL],
    ['<text x="100" direction="rtl">بب<tspan id="t" dx="-9">بب</tspan></text>', 91 - 4 * CELL, 91 - 2 * CELL],
    ['<text id="t" x="100" direction="rtl">ab<tspan dx="20">cd</tspan></text>', 80 - 4 * CELL, 100],
    ['<text id="t" x="100" text-anchor="middle">abcd<tspan dx="-40">e</tspan></text>', 100 - 2 * CELL, 100 + 2 * CELL],
    ['<text><textPath id="t" path="M20 0h100" startOffset="25%">ab</textPath></text>', 45, 45 + 2 * CELL],
    ['<text><textPath id="t" path="M0 0h20">abcdef</textPath></text>', 0, 2 * CELL],
  ])('%s', async (body, left, right) => {
    expect(await boxOf(body)).toMatchObject({ left: expect.closeTo(left), right: expect.closeTo(right) });
  });

  test('baselines and their shifts move letters across the line', async () => {
    const plain = await boxOf('<text id="t" y="50">a</text>');
    const central = await boxOf('<text id="t" y="50" dominant-baseline="central">a</text>');
    expect(central.top + central.bottom).toBeCloseTo(100);
    const nested = '<text y="50"><tspan baseline-shift="50%"><tspan id="t" baseline-shift="3">a</tspan></tspan></text>';
    expect((await boxOf(nested)).top).toBeCloseTo(plain.top - 13);
  });

  test('vertical text runs down, centred on its line', async () => {
    const { left, right, top, bottom } = await boxOf('<text id="t" x="50" y="10" writing-mode="tb">abc</text>');
    expect([left + right, top, bottom]).toEqual([100, 10, 10 + 3 * CELL].map((value) => expect.closeTo(value)));
  });
});

test.each([
  ['Hebrew is reordered', 'a אב 12 גד b', '<tspan unicode-bidi="bidi-override">a דג 12 בא b</tspan>'],
  ['Arabic is joined', 'ببب', '\ufe91\ufe92\ufe90'],
  ['Arabic is joined across spans', 'ب<tspan fill="#000">ب</tspan>', '\ufe91<tspan>\ufe90</tspan>'],
  ['ligatures are made', 'fi', '\ufb01'],
  [
    'no ligature crosses a change of size',
    'f<tspan font-size="12">i</tspan>',
    'f\u200c<tspan font-size="12">i</tspan>',
  ],
  ['nor one of baseline', 'f<tspan baseline-shift="-5">i</tspan>', 'f\u200c<tspan dy="5">i</tspan>'],
  ['a shift inside a ligature goes to the next letter', '<tspan dy="0 9">fix</tspan>', 'fi<tspan dy="9">x</tspan>'],
  [
    'a shift moves what is written after it',
    'אב<tspan dy="9">גד</tspan>',
    '<tspan unicode-bidi="bidi-override" dy="9 0 -9">דגבא</tspan>',
  ],
  [
    'words are capitalised',
    '<tspan style="text-transform: capitalize">it\'s a-b (c) d<a>e</a></tspan>',
    "It's A-B (C) D<a>e</a>",
  ],
  ['a soft hyphen starts no word', `<tspan style="text-transform: capitalize">a\u00adb 'c'</tspan>`, "A\u00adb 'C'"],
  ['letters kern across a baseline', 'A<tspan baseline-shift="-5">V</tspan>', 'A<tspan dy="5">V</tspan>'],
  ['a face can be named', '<tspan font-weight="600">a</tspan>', '<tspan font-family="DejaVuSans-Bold">a</tspan>'],
  [
    'the shorthand sets the face',
    `<tspan style="font: italic bold 20px/2 Gone, 'DejaVu Serif'">a</tspan>`,
    '<tspan font-family="DejaVuSerif-BoldItalic">a</tspan>',
  ],
  [
    'a width is matched',
    '<tspan font-stretch="condensed">a</tspan>',
    '<tspan font-family="DejaVuSansCondensed">a</tspan>',
  ],
  ['a missing character falls back', '<tspan font-family="DejaVu Serif, DejaVu Sans">א</tspan>', 'א'],
  ['a missing family gives way to one of its kind', '<tspan font-family="Gone, Arial">a</tspan>', 'a'],
  [
    'a missing typewriter face does too',
    '<tspan font-family="Lucida Sans Mono">a</tspan>',
    '<tspan font-family="DejaVu Sans Mono">a</tspan>',
  ],
  ['an unknown family is a serif', '<tspan font-family="Gone">a</tspan>', '<tspan font-family="serif">a</tspan>'],
  ['Monotype is no typewriter', '<tspan font-family="Monotype Gone">a</tspan>', '<tspan font-family="serif">a</tspan>'],
  ['a span keeps its letters if its filter is missing', '<tspan filter="url(#gone)">a</tspan>', 'a'],
  ['an unnamed font is the last resort', '<tspan font-family="DejaVu Serif">א</tspan>', 'א'],
])('%s', async (_, written, meant) => {
  const line = (content) => `<text y="50" font-family="DejaVu Sans">${content}</text>`;
  expect(await pixelsOf(line(written))).toBe(await pixelsOf(line(meant)));
});

test('a tref shows the words of any element', async () => {
  const linked = await pixelsOf('<desc id="d">ab</desc><text y="50"><tref href="#d"/></text>');
  expect(linked).toBe(await pixelsOf('<text y="50">ab</text>'));
});

test('a generic family can be chosen', async () => {
  const genericFamilies = { cursive: 'DejaVu Sans Mono' };
  const chosen = await pixelsOf('<text y="50" font-family="cursive">a</text>', { genericFamilies });
  expect(chosen).toBe(await pixelsOf('<text y="50">a</text>'));
});

test.each([
  '<text x="10" y="50" font-family="DejaVu Sans" text-decoration="underline">AVATAR office</text>',
  '<text x="10" y="50" rotate="0 20 40" font-size="40" fill="gold" stroke="blue">abcd</text>',
  '<text><textPath xlink:href="#p" startOffset="10">along a curve</textPath></text>',
  '<clipPath id="c"><text y="70" font-size="80">ab</text></clipPath><rect width="80" height="99" clip-path="url(#c)"/>',
])('resvg agrees on %s', async (body) => {
  const font = { loadSystemFonts: false, fontFiles: [fontFile('Sans'), fontFile('SansMono')] };
  const expected = decodePng(new Resvg(page(body), { font, fitTo: { mode: 'zoom', value: 3 } }).render().asPng());
  const actual = await renderSvg(page(body), { ...OPTIONS, scale: 3 });
  expect(expected.data.some(Boolean)).toBe(true);
  expect(diffImages(expected, actual).figures.differingPercent).toBeLessThan(0.1);
});

test.each(['fill-opacity=".4"', 'fill="rgb(0 0 255 / .4)"'])('a colour glyph is faded by %s', async (fade) => {
  const file = readFileSync(fontFile('SansMono'));
  const read = (offset, length) => file.subarray(offset, offset + length);
  // Glyph 36, which is A, is one layer of itself, in a palette that has only red.
  const colour = {
    COLR: '000000010000000e00000014000100240000000100240000',
    CPAL: '00000001000100010000000e00000000ffff',
  };
  const tables = [
    ...Object.entries(colour).map(([tag, hex]) => ({ tag, data: Buffer.from(hex, 'hex') })),
    ...tablesOf(read, 0, recordsOf(read, 0).map(tagOf)),
  ];
  const faded = await pixelsOf(`<text y="50" ${fade}>A</text>`, { fonts: [assemble('\0\x01\0\0', tables)] });
  expect(faded).toBe(await pixelsOf('<text y="50" fill="red" fill-opacity=".4">A</text>'));
});

describe('@font-face', () => {
  const ttf = readFileSync(fontFile('Sans-ExtraLight'));
  const own = (src) =>
    `<style>@font-face { font-family: "Own"; src: ${src} }</style><text y="50" font-family="Own">ag</text>`;
  const embedded = (bytes) =>
    own(`url(https://example.invalid/a.ttf), url(data:font/x;base64,${Buffer.from(bytes).toString('base64')})`);

  function asWoff() {
    const count = ttf.readUInt16BE(4);
    const head = Buffer.alloc(44 + 20 * count);
    head.write('wOFF\0\x01\0\0');
    head.writeUInt16BE(count, 12);
    const parts = [head];
    for (let i = 0, end = head.length; i < count; i++) {
      const [tag, , offset, length] = [0, 4, 8, 12].map((field) => ttf.readUInt32BE(12 + 16 * i + field));
      const plain = ttf.subarray(offset, offset + length);
      const stored = length > 1000 ? deflateSync(plain) : plain;
      [tag, end, stored.length, length].forEach((value, field) => head.writeUInt32BE(value, 44 + 20 * i + 4 * field));
      parts.push(stored);
      end += stored.length;
    }
    return Buffer.concat(parts);
  }

  test.each([
    ['TrueType', () => embedded(ttf)],
    ['WOFF', () => embedded(asWoff())],
    ['WOFF2', async () => embedded(await compress(ttf))],
    ['a linked file', () => own('url("DejaVuSans-ExtraLight.ttf") format("truetype")')],
  ])('brings its own font: %s', async (_, body) => {
    const expected = await pixelsOf('<text y="50" font-family="DejaVuSans-ExtraLight">ag</text>');
    expect(await pixelsOf(await body(), { fonts: [], baseDir: FONT_FOLDER })).toBe(expected);
  });

  const FACE = `font-family: Own; src: local(Gone), local("DejaVu Sans Mono")`;
  const SERIF = 'font-family: Own; src: local(DejaVuSerif)';
  test.each([
    ['a local face', FACE, '', 'a1'],
    ['the later of two', `${SERIF} } @font-face { ${FACE}`, '', 'a1'],
    ['a width', `${FACE}; font-stretch: 50% condensed } @font-face { ${SERIF}`, 'font-stretch="condensed"', 'a1'],
    [
      'a range of characters',
      `${FACE} } @font-face { ${SERIF}; unicode-range: U+20, u+3?`,
      '',
      'a<a font-family="DejaVu Serif">1</a>',
    ],
    ['bold, by its family', FACE, 'font-weight="bold"', '<a font-weight="bold">a1</a>'],
    ['a bold face as regular', 'font-family: Own; src: local(DejaVuSansMono-Bold)', '', '<a font-weight="bold">a1</a>'],
    ['a size', `${FACE}; size-adjust: 200%`, '', '<a font-size="40">a1</a>'],
    ['an ascent', `${FACE}; ascent-override: 50%`, 'dominant-baseline="text-before-edge"', '<tspan dy="10">a1</tspan>'],
  ])('declares %s', async (_, rule, attributes, meant) => {
    const written = `<style>@font-face { ${rule} }</style><text y="50" font-family="Own" ${attributes}>a1</text>`;
    expect(await pixelsOf(written)).toBe(await pixelsOf(`<text y="50">${meant}</text>`));
  });

  test('a face that may not draw a space gives neither spaces nor metrics', async () => {
    const rule = `@font-face { ${SERIF}; unicode-range: U+26; size-adjust: 200% }`;
    const line = (family) => `<text y="50" font-family="${family}" dominant-baseline="hanging">a b</text>`;
    expect(await pixelsOf(`<style>${rule}</style>${line('Own, monospace')}`)).toBe(await pixelsOf(line('monospace')));
  });

  test('a local face is loaded once for many documents', async () => {
    const outlineOfA = async () => {
      const { root } = await loadSvg(page(own('local(DejaVuSerif)')), OPTIONS);
      return [...root.descendants()].find((node) => node instanceof Shape && node.fill).geometry;
    };
    expect(await outlineOfA()).toBe(await outlineOfA());
  });

  test('declares features', async () => {
    const rule = `@font-face { font-family: Own; src: local(DejaVuSans); font-feature-settings: "liga" off }`;
    const written = await pixelsOf(`<style>${rule}</style><text y="50" font-family="Own">fi</text>`);
    expect(written).toBe(await pixelsOf('<text y="50" font-family="DejaVu Sans">f\u200ci</text>'));
  });

  test.each(['maxp', 'glyf'])('a font that cannot be drawn for lack of its %s table is named', async (tag) => {
    const svg = page(embedded(Buffer.from(ttf.toString('latin1').replace(tag, 'none'), 'latin1')));
    await expect(renderSvg(svg, OPTIONS)).rejects.toThrow(`font 'Own': it has no '${tag}' table`);
    expect((await renderSvg(svg, { ...OPTIONS, lenient: true })).data.some(Boolean)).toBe(true);
  });

  test('a damaged font is named', async () => {
    await expect(renderSvg(page(embedded(ttf.subarray(0, 999))), OPTIONS)).rejects.toThrow(/font 'Own'.*cut short/);
  });
});

describe('what cannot be drawn is named', () => {
  test.each([
    ['a', { fonts: [] }, /<text>: there is no font for DejaVu Sans Mono/],
    ['a漢', {}, /<text>: no font has the character '漢' \(U\+6F22\)/],
  ])('%s with %j', async (text, options, reason) => {
    const svg = page(`<text y="50">${text}</text>`);
    await expect(renderSvg(svg, { ...OPTIONS, ...options })).rejects.toThrow(reason);
    const { warnings } = await renderSvg(svg, { ...OPTIONS, ...options, lenient: true });
    expect(warnings).toEqual([expect.stringMatching(reason)]);
  });

  test('blank and hidden text needs no font', async () => {
    const svg = page('<text> </text><text visibility="hidden">a</text>');
    expect((await renderSvg(svg, { systemFonts: false })).data.some(Boolean)).toBe(false);
  });

  test.each([
    ['gone.ttf', /font 'gone.ttf': there is no such file/],
    ['package.json', /font 'package.json': it is not a TrueType or OpenType font/],
    [Buffer.from('wOFF\0\0\0\0\0\0\0\0'), /damaged WOFF/],
    [Buffer.from('OTTO'), /cut short/],
  ])('a bad font: %s', async (font, reason) => {
    await expect(renderSvg(page('<text>a</text>'), { fonts: [font] })).rejects.toThrow(reason);
  });
});

describe('rarer properties', () => {
  test.each([
    [
      'small capitals, where the font has none',
      '<text y="50" style="font-variant-caps: small-caps">Ab</text>',
      '<text y="50">A<tspan font-size="14">B</tspan></text>',
    ],
    [
      'font-variant-ligatures',
      '<text y="50" font-family="DejaVu Sans" style="font-variant-ligatures: none">ffi</text>',
      `<text y="50" font-family="DejaVu Sans" style="font-feature-settings: 'liga' 0">ffi</text>`,
    ],
    [
      'an embedding',
      '<text y="50">a<tspan direction="rtl" unicode-bidi="embed">b!</tspan>c</text>',
      '<text y="50">a!bc</text>',
    ],
    [
      'glyph-orientation-vertical',
      '<text x="50" writing-mode="tb" glyph-orientation-vertical="0">ab</text>',
      '<text x="50" writing-mode="tb" style="text-orientation: upright">ab</text>',
    ],
    [
      'lines that an editor has wrapped',
      '<text style="inline-size: 9px"><tspan x="0" y="50">ab</tspan></text>',
      '<text y="50">ab</text>',
    ],
    [
      'a stroke that does not scale',
      '<text y="25" stroke="red" transform="scale(2)" vector-effect="non-scaling-stroke">l</text>',
      '<text y="50" font-size="40" stroke="red">l</text>',
    ],
    [
      'symbols that stand upright',
      '<text x="50" writing-mode="tb">★©</text>',
      '<text x="50" writing-mode="tb" style="text-orientation: upright">★©</text>',
    ],
    ['a language that is no tag', '<text y="50" lang="日本語">ab</text>', '<text y="50">ab</text>'],
  ])('%s', async (_, body, plain) => {
    expect(await pixelsOf(body)).toBe(await pixelsOf(plain));
  });

  test('text-shadow copies the letters in its colour', async () => {
    const { data } = await renderSvg(page('<text y="30" style="text-shadow: 0 50px red">ab</text>'), OPTIONS);
    const [letters, shadow] = [data.subarray(0, data.length / 2), data.subarray(data.length / 2)];
    const alphas = (pixels) => pixels.filter((_, at) => at % 4 === 3).join();
    expect(alphas(shadow)).toBe(alphas(letters));
    const solid = shadow.findIndex((byte, at) => at % 4 === 3 && byte === 255);
    expect([...shadow.subarray(solid - 3, solid)]).toEqual([255, 0, 0]);
  });

  test('font-size-adjust sets the height of an x', async () => {
    const { data } = await renderSvg(page('<text y="50" font-size-adjust="2">x</text>'), OPTIONS);
    expect(Math.floor(data.findIndex((byte) => byte > 64) / (4 * 200))).toBe(10);
  });

  test.each([
    ['inline-size', '<text style="inline-size: 9px">a b</text>'],
    ['shape-inside', '<text style="shape-inside: url(#p)">a b</text>'],
    ['method: stretch', '<text><textPath href="#p" method="stretch">a</textPath></text>'],
    ['text-decoration: underline wavy', '<text><tspan style="text-decoration: underline wavy">a</tspan></text>'],
    ['writing-mode: sideways-lr', '<text writing-mode="sideways-lr">a</text>'],
  ])('%s is an error', async (name, body) => {
    await expect(loadSvg(page(body), OPTIONS)).rejects.toThrow(name);
  });
});
