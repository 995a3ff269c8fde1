import { crc32, deflateSync, inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodePng } from '../../src/codec/png-decode.js';
import { encodePng as encodeInBrowser } from '../../src/codec/png.browser.js';
import { encodePng, encodePngAsync, PNG_SIGNATURE, streamPng } from '../../src/codec/png.js';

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

/** By zlib, which checks the codes, the distances and the stream's checksum. */
function rowsOf(bytes) {
  const file = Buffer.from(bytes);
  const bodies = [];
  for (let at = PNG_SIGNATURE.length, end; at < file.length; at = end + 4) {
    end = at + 8 + file.readUInt32BE(at);
    expect(file.readUInt32BE(end)).toBe(crc32(file.subarray(at + 4, end)));
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT') bodies.push(file.subarray(at + 8, end));
  }
  return inflateSync(Buffer.concat(bodies));
}

function expectToHold(file, { width, height, data }) {
  expect(rowsOf(file).length).toBe((4 * width + 1) * height);
  expect(Buffer.compare(decodePng(file).data, data), `${width}x${height}`).toBe(0);
}

/** Whole numbers below a bound. */
const dice = (seed) => (bound) => (seed = (seed * 48271) % 2147483647) % bound;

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
  expect(rowsOf(file)[4 * 300 + 1]).toBe(filter);
  expect(Buffer.compare(decodePng(file).data, image.data)).toBe(0);
  expect(Buffer.compare(await encodePngAsync(image), file)).toBe(0);
});

test.each([
  [1, 1],
  [128, 128],
  [700, 700],
  [1, 140_000],
  [65_536, 2],
  [70_000, 3],
])('noise, white and nothing survive at %ix%i, and are the same file when written in turns', async (width, height) => {
  const roll = dice(width);
  for (const byte of [() => roll(256), () => 255, () => 0]) {
    const image = { width, height, data: new Uint8Array(4 * width * height).map(byte) };
    const file = await encodePngAsync(image);
    expectToHold(file, image);
    expect(Buffer.compare(encodePng(image), file)).toBe(0);
  }
});

/** Stretches of a few levels, and copies of all lengths from all distances, in and out of step with the pixels. */
function patchwork(roll, width, height) {
  const data = new Uint8Array(4 * width * height);
  const levels = 1 + roll(1 << roll(9));
  for (let at = 0; at < data.length;) {
    const distance = [1 + roll(1 << roll(17)), 4 + 4 * roll(1 << roll(15)), 4 * width, Infinity][roll(4)];
    const end = Math.min(at + 1 + roll(1 << roll(11)), data.length);
    for (; at < end; at++) data[at] = distance > at ? roll(levels) : data[at - distance];
  }
  return { width, height, data };
}

test('random patchworks of any shape survive', () => {
  const roll = dice(7);
  for (let trial = 0; trial < 1500; trial++) {
    const width = 1 + roll(1 << roll(14));
    const image = patchwork(roll, width, 1 + roll(Math.ceil((1 << roll(18)) / width)));
    expectToHold(encodePng(image), image);
  }
});

test.each([32_764, 32_768, 32_772])('a repeat from %i bytes before survives', (distance) => {
  const data = new Uint8Array(distance + 64);
  data.fill(7, 8, 16).fill(7, distance + 8, distance + 16);
  const image = { width: data.length / 4, height: 1, data };
  expectToHold(encodePng(image), image);
});

test("bytes that are as unevenly common as Fibonacci's numbers keep to deflate's longest code", () => {
  const roll = dice(3);
  const data = new Uint8Array(1 << 18).map(() => 128 + roll(128));
  for (let level = 1, count = 1, next = 2; level < 20; level++, [count, next] = [next, count + next]) {
    for (let i = 0; i < count; i++) data[roll(data.length)] = level;
  }
  const image = { width: 256, height: 256, data };
  expectToHold(encodePng(image), image);
});

test('a file does not depend on those before it, or on those written meanwhile', async () => {
  const roll = dice(5);
  const images = [patchwork(roll, 500, 400), patchwork(roll, 9, 9), patchwork(roll, 80_000, 2)];
  const files = images.map(encodePng);
  const together = await Promise.all(images.map(encodePngAsync));
  expect(together.map((file, i) => Buffer.compare(file, files[i]))).toEqual([0, 0, 0]);
});

test('smooth and flat parts that share a buffer stream to one picture', async () => {
  const smooth = drawn((x, y) => x + y).data;
  const parts = [smooth, drawn((x) => x >> 4).data, smooth, smooth];
  async function* inOneBuffer() {
    const data = new Uint8Array(smooth.length);
    for (const part of parts) yield (data.set(part), { width: 300, height: 300, data });
  }
  const size = { width: 300, height: 1200 };
  const pieces = [];
  for await (const piece of streamPng(size, inOneBuffer())) pieces.push(piece);
  expectToHold(Buffer.concat(pieces), { ...size, data: Buffer.concat(parts) });
});

test.each([
  ['rings', (x, y, channel) => Math.floor(Math.hypot(x, y) / 9) * 97 + channel],
  ['rows that repeat', (x, y) => (Math.sin((x >> 3) ** 2 + 7 * (y >> 3)) > 0 ? 255 : 0)],
])("a file of %s is at most a quarter larger than zlib's at its fastest", (_, level) => {
  const file = encodePng(drawn(level));
  expect(file.length).toBeLessThan(1.25 * deflateSync(rowsOf(file), { level: 1 }).length);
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

test.each([16, 256, 300])('pixels that change or are given away after the call change nothing, at %i', async (side) => {
  const roll = dice(side);
  const image = { width: side, height: side, data: new Uint8Array(4 * side * side).map(() => roll(256)) };
  const expected = encodePng(image);
  const file = encodePngAsync(image);
  structuredClone(image.data.fill(0), { transfer: [image.data.buffer] });
  expect(Buffer.compare(await file, expected)).toBe(0);
});
