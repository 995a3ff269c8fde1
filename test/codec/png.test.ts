import { crc32, deflateSync, inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodePng } from '../../src/codec/png-decode.js';
import { encodePng as encodeInBrowser } from '../../src/codec/png.browser.js';
import { encodePng, encodePngAsync, PNG_SIGNATURE } from '../../src/codec/png.js';

const [GREY, RGB, PALETTE, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];
const uint32 = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');

/** A PNG of one row, from its chunks in hexadecimal. */
function pngFile({ type, depth, row, width = 1, height = 1, interlace = 0, chunks = {} }) {
  const bodies = [
    ['IHDR', Buffer.concat([uint32(width), uint32(height), Uint8Array.of(depth, type, 0, 0, interlace)])],
    ...Object.entries(chunks).map(([name, hex]) => [name, Buffer.from(hex, 'hex')]),
    ['IDAT', deflateSync(Buffer.from(`00${row}`, 'hex'))],
    ['IEND', Buffer.alloc(0)],
  ];
  const parts = bodies.flatMap(([name, body]) => {
    const named = Buffer.concat([Buffer.from(name), body]);
    return [uint32(body.length), named, uint32(crc32(named))];
  });
  return Buffer.concat([PNG_SIGNATURE, ...parts]);
}

const picture = { width: 7, height: 5, data: Uint8Array.from({ length: 140 }, (_, i) => i * 37) };

test('a picture survives encoding, byte for byte', () => {
  const { width, height, data } = decodePng(encodePng(picture));
  expect({ width, height, data: Uint8Array.from(data) }).toEqual(picture);
});

/** 300 x 300, with each channel as `level` gives it. It starts at an odd address. */
function drawn(level) {
  const bytes = Uint8Array.from({ length: 1 + 4 * 300 * 300 }, (_, i) => {
    const pixel = (i - 1) >> 2;
    return level(pixel % 300, Math.floor(pixel / 300), (i - 1) & 3);
  });
  return { width: 300, height: 300, data: bytes.subarray(1) };
}

test.each([
  ['smooth shading', (x, y, channel) => 128 + 127 * Math.sin(Math.hypot(x, y) / (40 + 9 * channel)), 2],
  ['flat colours', (x, y, channel) => Math.floor(Math.hypot(x, y) / 9) * 97 + channel, 0],
])('%s survives the filter that suits it', async (_, level, filter) => {
  const image = drawn(level);
  const file = encodePng(image);
  expect(inflateSync(file.subarray(41, -16))[4 * 300 + 1]).toBe(filter);
  expect(Buffer.compare(decodePng(file).data, image.data)).toBe(0);
  expect(Buffer.compare(await encodePngAsync(image), file)).toBe(0);
});

test.each([1, 128, 700])('noise of %i pixels a side is the same file from the thread pool', async (side) => {
  let seed = side;
  const data = Uint8Array.from({ length: 4 * side * side }, () => (seed = (seed * 48271) % 2147483647) >> 8);
  const image = { width: side, height: side, data };
  const file = await encodePngAsync(image);
  expect(Buffer.compare(decodePng(file).data, data)).toBe(0);
  expect(Buffer.compare(encodePng(image), file)).toBe(0);
});

test("a browser's encoder keeps the pixels too", () => {
  expect(Uint8Array.from(decodePng(encodeInBrowser(picture)).data)).toEqual(picture.data);
});

test('encoding refuses pixels that do not fit the size', () => {
  expect(() => encodePng({ ...picture, width: 8 })).toThrow('8x5 RGBA pixels take 160 bytes, not 140');
  expect(() => encodePng({ width: 0, height: 0, data: new Uint8Array() })).toThrow('positive integers');
});

test.each([
  [{ type: GREY, depth: 1, row: '80' }, 'ffffffff'],
  [{ type: GREY, depth: 2, row: '40' }, '555555ff'],
  [{ type: GREY, depth: 4, row: '30' }, '333333ff'],
  [{ type: GREY, depth: 8, row: '12' }, '121212ff'],
  [{ type: GREY, depth: 16, row: '1212' }, '121212ff'],
  [{ type: GREY_ALPHA, depth: 8, row: '1280' }, '12121280'],
  [{ type: GREY_ALPHA, depth: 16, row: '12128080' }, '12121280'],
  [{ type: RGB, depth: 8, row: '123456' }, '123456ff'],
  [{ type: RGB, depth: 16, row: '121234345656' }, '123456ff'],
  [{ type: RGB, depth: 8, row: '000000', chunks: { tRNS: '000000000000' } }, '00000000'],
  [{ type: RGBA, depth: 16, row: '1212343456567878' }, '12345678'],
  [{ type: RGBA, depth: 8, row: '12345678', interlace: 1 }, '12345678'],
  [{ type: PALETTE, depth: 1, row: '80', chunks: { PLTE: '000000123456' } }, '123456ff'],
  [{ type: PALETTE, depth: 8, row: '01', chunks: { PLTE: '000000123456', tRNS: 'ff78' } }, '12345678'],
])('%j decodes to %s', (file, expected) => {
  expect(Buffer.from(decodePng(pngFile(file)).data).toString('hex')).toBe(expected);
});

test("an editor's data after the picture is ignored", () => {
  const file = Buffer.concat([encodePng(picture), Buffer.from('layers')]);
  expect(Uint8Array.from(decodePng(file).data)).toEqual(picture.data);
});

test.each([
  ['an empty file', new Uint8Array(), 'not a PNG file'],
  ['a truncated file', encodePng(picture).subarray(0, 60), 'cut short'],
  ['a changed byte', encodePng(picture).map((byte, i) => (i === 50 ? ~byte : byte)), 'damaged'],
  ['missing rows', pngFile({ type: GREY, depth: 8, row: '12', height: 3 }), 'damaged'],
  ['an absurd size', pngFile({ type: GREY, depth: 8, row: '12', width: 1e6, height: 1e6 }), '1000000x1000000'],
])('%s is refused', (_, file, cause) => {
  expect(() => decodePng(file)).toThrow(cause);
});
