import { describe, expect, test } from 'vitest';
import { openImage } from '../../src/codec/decode.js';
import { decodePng } from '../../src/codec/png-decode.js';
import {
  bytesOf,
  iccpOf,
  jpegWith,
  P3_PRIMARIES,
  parametricCurve,
  pictureOf,
  pngWith,
  profileOf,
  rgbProfile,
  sampledCurve,
  SRGB_CURVE,
  SRGB_PRIMARIES,
  words,
} from './make-images.js';

const pixelsOf = async (file: Uint8Array) => [...(await openImage(file)).decode().data];
const pngOf = async (pixels: number[][], chunks: Record<string, Buffer>) =>
  pngWith(await pictureOf([pixels]).png().toBuffer(), chunks);
const jpegOf = (pixel: number[]) =>
  pictureOf([[pixel]])
    .jpeg({ quality: 100 })
    .toBuffer();

const P3 = rgbProfile(P3_PRIMARIES, SRGB_CURVE);
const LINEAR_GREY = profileOf('GRAY', { kTRC: sampledCurve() });
/** A colour of Display P3, and the same in sRGB. */
const [STORED, SHOWN] = [
  [200, 100, 50],
  [215, 93, 31],
];
/** Half of full light, in sRGB. */
const HALF = [188, 188, 188, 255];

describe('an ICC profile', () => {
  test('of a PNG is applied, clips, and keeps alpha', async () => {
    const file = await pngOf(
      [
        [...STORED, 77],
        [0, 255, 0, 255],
      ],
      { iCCP: iccpOf(P3) },
    );
    expect(await pixelsOf(file)).toEqual([...SHOWN, 77, 0, 255, 0, 255]);
    expect([...decodePng(file).data.subarray(0, 3)]).toEqual(STORED);
  });

  test('of a JPEG is joined from its segments, if all are there', async () => {
    const jpeg = await jpegOf(STORED);
    for (const order of [[1], [3, 1, 2]]) expect(await pixelsOf(jpegWith(jpeg, P3, order))).toEqual([...SHOWN, 255]);
    expect(await pixelsOf(jpegWith(jpeg, P3, [1, 3, 3]))).toEqual([...STORED, 255]);
  });

  test('of a WebP is applied', async () => {
    const file = await pictureOf([[SHOWN]])
      .withIccProfile('p3')
      .webp({ lossless: true })
      .toBuffer();
    // The stored values were rounded on their way into Display P3.
    expect(await pixelsOf(file)).toEqual([...SHOWN, 255].map((level) => expect.closeTo(level, -0.5)));
  });

  test('for greys is applied to grey images alone', async () => {
    expect(await pixelsOf(await pngOf([[128]], { iCCP: iccpOf(LINEAR_GREY) }))).toEqual(HALF);
    expect(await pixelsOf(jpegWith(await jpegOf([128]), LINEAR_GREY))).toEqual(HALF);
    expect(await pixelsOf(await pngOf([STORED], { iCCP: iccpOf(LINEAR_GREY) }))).toEqual([...STORED, 255]);
  });

  // The stored values are 0.2 and 0.8. Lights of 0.04, 0.1, 0.2, 0.36 and 0.64 are levels 56, 89, 124, 162 and 209.
  test.each([
    ['an exponent', sampledCurve(2 * 256), [56, 209]],
    ['samples', sampledCurve(0, 0.25 * 0xffff, 0.9 * 0xffff), [89, 209]],
    ['formula 0', parametricCurve(0, 2), [56, 209]],
    ['formula 1', parametricCurve(1, 2, 2, -1), [0, 162]],
    ['formula 2', parametricCurve(2, 1, 1, -0.26, 0.1), [89, 209]],
    ['formula 3', parametricCurve(3, 2, 1, 0, 0.5, 0.5), [89, 209]],
    ['formula 4', parametricCurve(4, 2, 0.5, 0, 0.5, 0.5, 0.2, 0.1), [124, 162]],
  ])('may give a curve as %s', async (_, curve, levels) => {
    const pixels = await pixelsOf(await pngOf([[51], [204]], { iCCP: iccpOf(profileOf('GRAY', { kTRC: curve })) }));
    expect([pixels[0], pixels[4]]).toEqual(levels);
  });

  test('is applied only if it moves some colour by more than a level', async () => {
    const greyUnder = async (exponent: number) => {
      const curve = parametricCurve(3, exponent, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045);
      return (await pixelsOf(await pngOf([[90, 90, 90]], { iCCP: iccpOf(rgbProfile(SRGB_PRIMARIES, curve)) })))[0];
    };
    expect([await greyUnder(2.42), await greyUnder(2.45)]).toEqual([90, 88]);
  });

  test.each([
    ['is cut short', iccpOf(P3.subarray(0, -8))],
    ['is no profile', iccpOf(Buffer.alloc(300))],
    ['does not inflate', bytesOf('name\0\0nonsense')],
    ['claims too many tags', iccpOf(Buffer.from(P3).fill(0xff, 128, 132))],
    ['has a short curve', iccpOf(rgbProfile(P3_PRIMARIES, sampledCurve(0, 1, 2).subarray(0, -2)))],
    ['has an unknown formula', iccpOf(rgbProfile(P3_PRIMARIES, parametricCurve(9, 1)))],
    ['lacks tags', iccpOf(profileOf('RGB ', { rTRC: SRGB_CURVE }))],
    ['is for CMYK', iccpOf(profileOf('CMYK', { A2B0: bytesOf('mft2') }))],
  ])('that %s is passed over', async (_, iCCP) => {
    expect(await pixelsOf(await pngOf([STORED], { iCCP }))).toEqual([...STORED, 255]);
  });

  test.each([
    [2, bytesOf('desc', words(0, 8), 'Scanner\0')],
    [4, bytesOf('mluc', words(0, 1, 12), 'enUS', words(14, 28), Buffer.from('Scanner', 'utf16le').swap16())],
  ])('of version %i with only lookup tables is an error that names it', async (_, desc) => {
    const file = await pngOf([STORED], { iCCP: iccpOf(profileOf('RGB ', { desc, A2B0: bytesOf('mft2') })) });
    await expect(pixelsOf(file)).rejects.toThrow("its colour profile 'Scanner' is made of lookup tables");
  });
});

describe("a PNG's gamma", () => {
  const [linear, usual] = [words(100_000), words(45_455)];
  const srgb = words(31_270, 32_900, 64_000, 33_000, 30_000, 60_000, 15_000, 6000);
  const p3 = words(31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6000);

  test.each([
    ['is applied', { gAMA: linear }, [128, 128, 128], [188, 188, 188]],
    ['is applied with its primaries', { gAMA: usual, cHRM: p3 }, STORED, [216, 93, 24]],
    ['of 1/2.2 is sRGB', { gAMA: usual }, [9, 20, 30], [9, 20, 30]],
    ["of 1/2.2 with sRGB's primaries is sRGB", { gAMA: usual, cHRM: srgb }, [9, 20, 30], [9, 20, 30]],
    ['yields to an sRGB chunk', { gAMA: linear, sRGB: Buffer.of(0) }, STORED, STORED],
    ['yields to a cICP of sRGB', { gAMA: linear, cICP: Buffer.of(1, 13, 0, 1) }, STORED, STORED],
    ['yields to a profile', { gAMA: linear, iCCP: iccpOf(P3) }, STORED, SHOWN],
    [
      'stands in for a damaged profile',
      { gAMA: linear, iCCP: iccpOf(P3.subarray(0, 99)) },
      [128, 128, 128],
      [188, 188, 188],
    ],
    ['of zero is passed over', { gAMA: words(0) }, STORED, STORED],
    ['with impossible primaries is passed over', { gAMA: linear, cHRM: Buffer.alloc(32) }, STORED, STORED],
  ])('%s', async (_, chunks, stored, shown) => {
    expect(await pixelsOf(await pngOf([stored], chunks))).toEqual([...shown, 255]);
  });
});
