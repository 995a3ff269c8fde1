import { describe, expect, test } from 'vitest';
import { renderSvg } from '../../../src/index.js';

const SQUARE = 'x="2" y="2" width="4" height="4"';
const WHOLE = 'filterUnits="userSpaceOnUse" x="0" y="0" width="10" height="10"';

async function draw(content: string, width = 10) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">${content}</svg>`;
  const { data } = await renderSvg(svg, { width, hostThreads: 1 });
  const at = (x: number, y: number) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
  const line = (pixel: (i: number) => number[]) =>
    Array.from({ length: width }, (_, i) => (pixel(i)[3] === 0 ? '.' : pixel(i)[3] === 255 ? '#' : '+')).join('');
  return { data, at, row: (y: number) => line((x) => at(x, y)), column: (x: number) => line((y) => at(x, y)) };
}

/** A red square from 2 to 6, through some primitives. */
const filtered = (primitives: string, attributes = WHOLE, width = 10) =>
  draw(`<filter id="f" ${attributes}>${primitives}</filter><rect ${SQUARE} fill="red" filter="url(#f)"/>`, width);

const near = (colour: number[]) => colour.map((value) => expect.closeTo(value, -0.5));

describe('where a primitive paints', () => {
  test.each([
    ['<feOffset dx="1" dy="-1"/>', '...####...', '.####.....'],
    ['<feFlood x="1" y="3" width="3" height="5"/>', '.###......', '...#####..'],
    ['<feFlood x="1" y="3" width="4" height="4"/><feOffset dx="1"/>', '..###.....', '...####...'],
    ['<feMorphology operator="dilate" radius="2 1"/>', '########..', '.######...'],
    ['<feMorphology radius="1"/>', '...##.....', '...##.....'],
    ['<feMorphology radius="-1"/>', '..####....', '..####....'],
    ['<feGaussianBlur stdDeviation="0.4 0"/>', '.++##++...', '..####....'],
    ['<feOffset x="3" y="1" width="4" height="3"/><feTile/>', '##.###.###', '#.##.##.##'],
    ['<feConvolveMatrix order="3" kernelMatrix="0 1 0  0 0 0  0 0 0"/>', '..####....', '.####.....'],
    ['<feConvolveMatrix order="2 1" targetX="0" kernelMatrix="5 0"/>', '.####.....', '..####....'],
    ['<feConvolveMatrix kernelMatrix="1 2"/>', '..........', '..........'],
    ['<feOffset dx="2"/><feComposite in2="SourceAlpha" operator="xor"/>', '..##..##..', '..####....'],
    ['<feOffset dx="-1"/><feComposite in2="SourceAlpha" operator="in"/>', '..###.....', '..####....'],
    ['<feOffset dy="2" result="a"/><feComposite in="SourceAlpha" in2="a" operator="out"/>', '..####....', '..##......'],
    ['<feDropShadow stdDeviation="0" dx="3" dy="0"/>', '..#######.', '..####....'],
    ['<feFlood flood-color="red"/><feDisplacementMap in="SourceGraphic" scale="2" xChannelSelector="R"/>', '.####.....', '.####.....'],
    ['<feFlood/><feMerge><feMergeNode in="unknown"/></feMerge>', '##########', '##########'],
    ['<feOffset in="FillPaint"/>', '##########', '##########'],
    ['', '..........', '..........'],
  ])('%s', async (primitives, row, column) => {
    const picture = await filtered(primitives);
    expect([picture.row(3), picture.column(3)]).toEqual([row, column]);
  }); // prettier-ignore

  test('regions and lengths may be fractions of the bounding box, at any scale', async () => {
    const units = 'x="0" y="0" width="1.5" height="1" primitiveUnits="objectBoundingBox"';
    const picture = await filtered('<feOffset dx="0.75" height="50%"/>', units, 20);
    expect([picture.row(5), picture.column(12)]).toEqual(['..........######....', '....####............']);
  });

  test('a filter turns with its element', async () => {
    const filter = `<filter id="f" ${WHOLE}><feOffset dx="3"/></filter>`;
    const picture = await draw(`${filter}<rect ${SQUARE} filter="url(#f)" transform="rotate(90 5 5)"/>`);
    expect([picture.row(6), picture.column(5)]).toEqual(['....####..', '.....####.']);
  });

  test('what lies out of view can be moved into it', async () => {
    const picture = await draw('<rect x="-90" width="3" height="3" filter="drop-shadow(91px 0)"/>');
    expect(picture.row(1)).toBe('.###......');
  });
});

describe('the colour that a primitive gives', () => {
  const HALF_GREEN = '<feFlood flood-color="lime" flood-opacity="0.5"/>';
  const SRGB = 'color-interpolation-filters="sRGB"';
  const LIGHT = '<feDistantLight elevation="30"/>';
  test.each([
    [`${HALF_GREEN}<feBlend in2="SourceGraphic" ${SRGB}/>`, [127, 128, 0, 255]],
    [`${HALF_GREEN}<feBlend in2="SourceGraphic"/>`, [187, 188, 0, 255]],
    [`${HALF_GREEN}<feBlend in2="SourceGraphic" mode="screen" ${SRGB}/>`, [255, 128, 0, 255]],
    [`${HALF_GREEN}<feComposite in2="SourceGraphic" operator="atop" ${SRGB}/>`, [127, 128, 0, 255]],
    [`${HALF_GREEN}<feComposite in2="SourceGraphic" operator="arithmetic" k2="1" k3="0.2" k4="0.3" ${SRGB}/>`, [128, 204, 77, 255]],
    [`<feColorMatrix values="0 0 0 0 0.2  0.4 0 0 0 0  0 0 0 1 0  0 0 0 1 0" ${SRGB}/>`, [51, 102, 255, 255]],
    ['<feColorMatrix type="luminanceToAlpha"/>', [0, 0, 0, 54]],
    ['<feComponentTransfer><feFuncR type="linear" slope="0.5"/></feComponentTransfer>', [188, 0, 0, 255]],
    [`<feComponentTransfer ${SRGB}><feFuncR type="discrete" tableValues="1 0.2"/><feFuncG type="table" tableValues="0.4 0"/><feFuncB type="gamma" offset="0.6"/></feComponentTransfer>`, [51, 102, 153, 255]],
    [`<feDiffuseLighting lighting-color="yellow" ${SRGB}>${LIGHT}</feDiffuseLighting>`, [128, 128, 0, 255]],
    [`<feSpecularLighting specularExponent="2">${LIGHT}</feSpecularLighting>`, [255, 255, 255, 191]],
    [`<feTurbulence type="fractalNoise" ${SRGB}/>`, [128, 128, 128, 128]],
    ['<feImage href="#g"/><rect id="g" width="9" height="9" fill="blue"/>', [0, 0, 255, 255]],
  ])('%s', async (primitives, colour) => {
    expect((await filtered(primitives)).at(3, 3)).toEqual(near(colour));
  }); // prettier-ignore

  test('a light from above brightens the top edge of a shape', async () => {
    const { at } = await filtered(
      '<feDiffuseLighting><feDistantLight azimuth="270" elevation="20"/></feDiffuseLighting>',
    );
    expect(at(4, 1)[0]).toBeGreaterThan(at(8, 8)[0]);
    expect(at(4, 6)[0]).toBe(0);
  });

  test.each(['<feGaussianBlur stdDeviation="0.5"/><feOffset dx="1"/>', '<feDropShadow/>'])(
    '%s keeps a dark colour',
    async (primitives) => {
      const filter = `<filter id="f">${primitives}</filter>`;
      const { at } = await draw(`${filter}<rect width="10" height="10" fill="#030911" filter="url(#f)"/>`);
      expect(at(5, 5)).toEqual([3, 9, 17, 255]);
    },
  );
});

describe('the filter property', () => {
  test.each([
    ['invert(1)', [0, 255, 255, 255]],
    ['invert() brightness(40%)', [0, 102, 102, 255]],
    ['brightness(40%) invert(200%)', [153, 255, 255, 255]],
    ['contrast(0.6)', [204, 51, 51, 255]],
    ['grayscale(1)', [54, 54, 54, 255]],
    ['sepia(1)', [100, 89, 69, 255]],
    ['hue-rotate(0.5turn)', [0, 109, 109, 255]],
    ['opacity(0.2)', [255, 0, 0, 51]],
    ['url(#missing) saturate(0)', [54, 54, 54, 255]],
    ['url(#missing)', [0, 0, 0, 0]],
    ['invert(1) blur(-1px)', [255, 0, 0, 255]],
    ['hue-rotate(90)', [255, 0, 0, 255]],
  ])('%s', async (filter, colour) => {
    expect((await draw(`<rect ${SQUARE} fill="red" filter="${filter}"/>`)).at(3, 3)).toEqual(near(colour));
  });

  test.each(['rgb(0, 0, 255) 3px 0', '3px 0 0 blue', '3px 0'])('drop-shadow(%s) is blue', async (shadow) => {
    const { at } = await draw(`<rect ${SQUARE} color="blue" style="filter: drop-shadow(${shadow})"/>`);
    expect(at(8, 3)).toEqual([0, 0, 255, 255]);
  });

  test('a filter inherits from its template, and one that draws its own element ends', async () => {
    const filters = `<filter id="t" ${WHOLE}><feImage href="#r" x="1"/></filter><filter id="f" href="#t"/>`;
    expect((await draw(`${filters}<rect id="r" ${SQUARE} filter="url(#f)"/>`)).row(3)).toBe('...####...');
  });

  test.each([
    ['0 0 0 0 0  0 0 0 1 0  0 0 0 0 1  0 0 0 127 0', [0, 255, 255, 255]],
    ['1 0 0 0 0  1 0 0 0 0  0 0 0 0 1  0 0 0 1 0', [0, 0, 255, 255]],
    ['0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  -1 0 0 1 0', [0, 0, 0, 255]],
  ])('the matrix %s sees SourceAlpha as black', async (values, colour) => {
    const primitive = `<feColorMatrix in="SourceAlpha" values="${values}" color-interpolation-filters="sRGB"/>`;
    expect((await filtered(primitive)).at(3, 3)).toEqual(colour);
  });

  test('a filter may have thousands of primitives', async () => {
    const there = '<feOffset dx="1"/><feOffset dx="-1"/>';
    expect((await filtered(there.repeat(4000))).row(3)).toBe('..####....');
  });

  test('a kernel that is too large is named', async () => {
    const primitive = `<feConvolveMatrix order="33 1" kernelMatrix="${'1 '.repeat(33)}"/>`;
    await expect(filtered(primitive)).rejects.toThrow('<feConvolveMatrix>: an order above 32');
  });
});
