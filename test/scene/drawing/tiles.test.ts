import { expect, test } from 'vitest';
import { createContext, loadSvg, VG } from '../../../src/index.js';
import { Scene } from '../../../src/scene/index.js';

const [WIDTH, HEIGHT] = [3000, 120];
const TILES = [
  { x: 2891, y: 0, width: 109, height: 53 },
  { x: 2800, y: 37, width: 105, height: 83 },
  { x: 2903, y: 61, width: 20, height: 13 },
];

const SPOKES = Array.from(
  { length: 40 },
  (_, i) => `<ellipse rx="2800" ry="${1 + i / 7}" transform="rotate(${i * 4.47})" fill="hsl(${9 * i},80%,50%)"/>`,
).join('');

const DEFINITIONS = `
  <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity=".5"/></linearGradient>
  <pattern id="p" width="7.03" height="5.02" patternUnits="userSpaceOnUse"><circle cx="3" cy="2" r="2"/></pattern>
  <clipPath id="c"><ellipse rx="2000" ry="51.3"/></clipPath>
  <clipPath id="r"><rect x="-2000.4" y="-40.3" width="2060" height="70"/></clipPath>
  <mask id="m"><ellipse rx="2000" ry="43.7" fill="url(#g)"/></mask>
  <filter id="h"><feColorMatrix type="hueRotate" values="70"/><feOffset dx="3" dy="2"/></filter>
  <filter id="s"><feDropShadow dx="9" dy="7" stdDeviation="2"/></filter>
  <filter id="b"><feGaussianBlur stdDeviation="9"/></filter>`;

function draw(root, region?) {
  const vg = createContext({ width: WIDTH, height: HEIGHT, region, hostThreads: 1 });
  new Scene(vg, root).draw();
  const pixels = Buffer.alloc(4 * WIDTH * HEIGHT);
  const { x, y, width, height } = vg.region;
  vg.readPixels(pixels.subarray(4 * (y * WIDTH + x)), 4 * WIDTH, VG.sRGBA_8888_PRE, x, y, width, height);
  vg.close();
  return pixels;
}

test.each([
  ['opacity', `<g opacity=".7">${SPOKES}</g>`],
  ['a clip', `<g clip-path="url(#c)">${SPOKES}</g>`],
  ['a clip that neighbours share', `<g clip-path="url(#c)">${SPOKES}</g><circle r="30" clip-path="url(#c)"/>`],
  ['a rectangular clip', `<g clip-path="url(#r)">${SPOKES}</g>`],
  ['a mask in a blended layer', `<g style="mix-blend-mode:screen"><g mask="url(#m)">${SPOKES}</g></g>`],
  ['a gradient in a layer', `<g opacity=".9"><circle r="200" fill="url(#g)" stroke="red"/></g>`],
  ['a pattern', `<rect x="-900" y="-50" width="990" height="100" fill="url(#p)"/>`],
  ['a colour filter', `<g filter="url(#h)">${SPOKES}</g>`],
  ['a shadow', `<g filter="url(#s)">${SPOKES}</g>`],
  // These two are resampled, on grids that start where their images do.
  ['a wide blur', `<g filter="url(#b)">${SPOKES}</g>`, 1],
  ['a turned filter', `<g filter="url(#h)" transform="rotate(1)">${SPOKES}</g>`, 1],
])('%s has the same pixels in any region', async (_, body, levels = 0) => {
  const { root } = await loadSvg(
    `<svg width="${WIDTH}" height="${HEIGHT}">${DEFINITIONS}<g transform="translate(2900.3 60.1)">${body}</g></svg>`,
  );
  const whole = draw(root);
  for (const tile of TILES) {
    const part = draw(root, tile);
    let [most, ink] = [0, 0];
    for (let y = tile.y; y < tile.y + tile.height; y++) {
      for (let at = 4 * (y * WIDTH + tile.x); at < 4 * (y * WIDTH + tile.x + tile.width); at++) {
        most = Math.max(most, Math.abs(part[at] - whole[at]));
        ink += part[at];
      }
    }
    expect(most).toBeLessThanOrEqual(levels);
    expect(ink).toBeGreaterThan(0);
  }
});

test('a filter of the backdrop is refused where it would need the next region, and only there', async () => {
  const glass = async (filter: string) => {
    const pane = `<div xmlns="http://www.w3.org/1999/xhtml" style="backdrop-filter: ${filter}; height: 100%"/>`;
    const body = `<rect width="100%" height="100%" fill="red"/><foreignObject x="2883" y="70" width="20" height="20">${pane}</foreignObject>`;
    return (await loadSvg(`<svg width="${WIDTH}" height="${HEIGHT}">${body}</svg>`)).root;
  };
  const [blurred, inverted] = [await glass('blur(2px)'), await glass('invert(1)')];
  const onPane = (pixels: Buffer) => pixels.readUInt32LE(4 * (40 * WIDTH + 2891));
  expect(() => draw(blurred, TILES[0])).toThrow('a filter of the backdrop cannot be drawn in tiles');
  expect(onPane(draw(blurred, { x: 2800, y: 0, width: 200, height: HEIGHT }))).toBe(0xff0000ff);
  expect(onPane(draw(inverted, TILES[0]))).toBe(0x00ffffff);
});

test('a blend with the backdrop is refused only if it is turned, and not for a flip or for a blur of its source', async () => {
  const blended = async (transform: string) => {
    const filter =
      '<filter id="f"><feGaussianBlur stdDeviation="1"/><feBlend mode="multiply" in2="BackgroundImage"/></filter>';
    const square = `<rect x="-20" y="-20" width="40" height="40" fill="teal" filter="url(#f)" transform="translate(2890 70) ${transform}"/>`;
    const body = `${filter}<circle cx="2880" cy="60" r="30" fill="gold"/>${square}`;
    return (await loadSvg(`<svg width="${WIDTH}" height="${HEIGHT}" enable-background="new">${body}</svg>`)).root;
  };
  const [flipped, turned] = [await blended('scale(-1 1)'), await blended('rotate(10)')];
  const rowInTile = (pixels: Buffer) => pixels.subarray(4 * (52 * WIDTH + 2891), 4 * 53 * WIDTH);
  expect(rowInTile(draw(flipped, TILES[0]))).toEqual(rowInTile(draw(flipped)));
  expect(() => draw(turned, TILES[0])).toThrow('cannot be drawn in tiles');
});
