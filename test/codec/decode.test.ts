import { createCanvas } from '@napi-rs/canvas';
import { GifWriter } from 'omggif';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { openImage } from '../../src/codec/decode.js';
import { bytesOf, exifOf, pictureOf, pngWith, words } from './make-images.js';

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

test.each([
  [1, exifOf(1), '123 456'],
  [2, exifOf(2), '321 654'],
  [3, exifOf(3), '654 321'],
  [4, exifOf(4), '456 123'],
  [5, exifOf(5), '14 25 36'],
  [6, exifOf(6), '41 52 63'],
  [7, exifOf(7), '63 52 41'],
  [8, exifOf(8), '36 25 14'],
  ['6, little-endian', Buffer.from('49492a0008000000010012010300010000000600000000000000', 'hex'), '41 52 63'],
  ['that is cut short', exifOf(6).subarray(0, 14), '123 456'],
])('a PNG is turned by Exif orientation %s', async (_, eXIf, rows) => {
  const png = await pictureOf(
    [
      [1, 2, 3],
      [4, 5, 6],
    ].map((row) => row.map((grey) => [grey])),
  )
    .png()
    .toBuffer();
  const { width, data } = await decodeImage(pngWith(png, { eXIf }));
  const greys = data.filter((_, at) => at % 4 === 0).join('');
  expect(greys.match(new RegExp(`.{${width}}`, 'g'))!.join(' ')).toBe(rows);
});

async function animatedWebp(lossless: boolean) {
  const frames = [
    [255, 0, 0, 128],
    [0, 0, 255, 255],
  ].map((pixel) =>
    pictureOf([[pixel]])
      .png()
      .toBuffer(),
  );
  return sharp(await Promise.all(frames), { join: { animated: true } })
    .webp({ lossless })
    .toBuffer();
}

test.each([true, false])('an animated WebP gives its first frame (lossless: %s)', async (lossless) => {
  const { data } = await decodeImage(await animatedWebp(lossless));
  expect([...data]).toEqual([expect.closeTo(255, -1), expect.closeTo(0, -1), expect.closeTo(0, -1), 128]);
});

test("a WebP's first frame has its place on a clear canvas, and must fit there", async () => {
  const file = await animatedWebp(true);
  const [canvas, frame] = ['VP8X', 'ANMF'].map((name) => file.indexOf(name) + 8);
  // At (2, 2).
  file.set([1, 0, 0, 1, 0, 0], frame);
  await expect(decodeImage(file)).rejects.toThrow('the WebP file is damaged');
  // On 4x3.
  file.set([3, 0, 0, 2, 0, 0], canvas + 4);
  const { data } = await decodeImage(file);
  expect([...data.filter((_, at) => at % 4 === 3)]).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 128, 0]);
});

const red = () => pictureOf([[[255, 0, 0]]]);

function jpegWithFrame(start: string) {
  const file = encoded('image/jpeg');
  file.write(start, file.indexOf('ffc0', 0, 'hex'), 'hex');
  return file;
}

test.each([
  ['it is a CMYK JPEG', () => red().toColourspace('cmyk').jpeg().toBuffer()],
  ['it is a 12-bit JPEG', () => jpegWithFrame('ffc100110c')],
  ['it is a lossless JPEG', () => jpegWithFrame('ffc3')],
  ['it is an arithmetic-coded JPEG', () => jpegWithFrame('ffc9')],
  ['its format is AVIF', () => red().avif().toBuffer()],
  ['its format is TIFF', () => red().tiff().toBuffer()],
  ['its format is BMP', () => bytesOf('BM', words(58, 0, 54, 40, 1, 1, 0x180001, 0, 4, 0, 0, 0, 0, 0).swap32())],
])('a refusal says that %s', async (cause, make) => {
  await expect(decodeImage(await make())).rejects.toThrow(cause);
});
