import { createCanvas } from '@napi-rs/canvas';
import { GifWriter } from 'omggif';
import { expect, test, vi } from 'vitest';
import { openImage } from '../../src/codec/decode.js';

const decodeImage = async (file: Uint8Array) => (await openImage(file)).decode();

/** 32x16: red on the left, blue on the right. */
function encoded(type: 'image/jpeg' | 'image/webp') {
  const canvas = createCanvas(32, 16);
  const context = canvas.getContext('2d');
  for (const [i, colour] of ['red', 'blue'].entries()) {
    context.fillStyle = colour;
    context.fillRect(16 * i, 0, 16, 16);
  }
  return canvas.toBuffer(type, 100);
}

const ends = ({ data }: { data: Uint8Array }) =>
  [...data.subarray(0, 4), ...data.subarray(-4)].map((value) => Math.round(value / 255)).join('');

test.each(['image/jpeg', 'image/webp'] as const)('%s decodes, even after a damaged file', async (type) => {
  const file = encoded(type);
  const damaged = Buffer.from(file).fill(0xff, type === 'image/jpeg' ? file.indexOf('ffc4', 0, 'hex') + 4 : 30);
  const [bad, good] = [await openImage(damaged), await openImage(file)];
  expect(() => bad.decode()).toThrow(/is damaged/);
  const image = good.decode();
  expect([image.width, image.height, ends(image)]).toEqual([32, 16, '10010011']);
  expect(process.exitCode).toBeUndefined();
});

test('a decoder that cannot start says so, and starts the next time', async () => {
  vi.resetModules();
  const decode = await (await import('../../src/codec/wasm-codecs.js')).loadJpegDecoder();
  const refusal = vi.spyOn(WebAssembly, 'Instance').mockImplementation(function () {
    throw new RangeError('out of memory');
  });
  expect(() => decode(encoded('image/jpeg'))).toThrow('there is no memory to start its decoder');
  refusal.mockRestore();
  expect(decode(encoded('image/jpeg')).width).toBe(32);
});

test('a JPEG is turned as its Exif data says', async () => {
  const quarterTurn = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  const file = encoded('image/jpeg');
  const image = await decodeImage(Buffer.concat([file.subarray(0, 2), quarterTurn, file.subarray(2)]));
  expect([image.width, image.height, ends(image)]).toEqual([16, 32, '10010011']);
});

test('a GIF gives its first frame, with its transparency, and its header gives its size', async () => {
  const file = new Uint8Array(256);
  const writer = new GifWriter(file, 2, 1, { palette: [0xff0000, 0x0000ff] });
  writer.addFrame(0, 0, 2, 1, [0, 1], { transparent: 1 });
  writer.end();
  expect(ends(await decodeImage(file))).toBe('10010000');
  expect(await openImage(file)).toMatchObject({ width: 2, height: 1 });
});
