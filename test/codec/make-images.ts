/** Builds ICC profiles, and puts them and other chunks into image files. */
import { crc32, deflateSync } from 'node:zlib';
import sharp from 'sharp';

export const bytesOf = (...parts: (string | Uint8Array)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
export const words = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer).swap32();
const shorts = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer).swap16();
const fixedPoint = (values: number[]) => words(...values.map((value) => Math.round(value * 0x10000)));

export const sampledCurve = (...samples: number[]) => bytesOf('curv', words(0, samples.length), shorts(...samples));
export const parametricCurve = (formula: number, ...parameters: number[]) =>
  bytesOf('para', words(0), shorts(formula, 0), fixedPoint(parameters));
export const SRGB_CURVE = parametricCurve(3, 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045);

export const SRGB_PRIMARIES = [
  [0.43607, 0.22249, 0.01392],
  [0.38515, 0.71687, 0.09708],
  [0.14307, 0.06061, 0.7141],
];
export const P3_PRIMARIES = [
  [0.51512, 0.2412, -0.00105],
  [0.29198, 0.69225, 0.04189],
  [0.1571, 0.06657, 0.78407],
];

export function profileOf(deviceSpace: string, tags: Record<string, Buffer>): Buffer {
  const entries = Object.entries(tags);
  let size = 132 + 12 * entries.length;
  const table = entries.map(([name, tag]) => bytesOf(name, words((size += tag.length) - tag.length, tag.length)));
  const header = bytesOf(words(size, 0, 0x04000000), 'mntr', deviceSpace, 'XYZ ', words(0, 0, 0), 'acsp');
  const illuminant = bytesOf(Buffer.alloc(28), fixedPoint([0.9642, 1, 0.8249]), Buffer.alloc(48));
  return bytesOf(header, illuminant, words(entries.length), ...table, ...Object.values(tags));
}

export function rgbProfile(primaries: number[][], curve: Buffer): Buffer {
  const [rXYZ, gXYZ, bXYZ] = primaries.map((primary) => bytesOf('XYZ ', words(0), fixedPoint(primary)));
  return profileOf('RGB ', { rXYZ, gXYZ, bXYZ, rTRC: curve, gTRC: curve, bTRC: curve });
}

/** Rows of pixels with 1, 3 or 4 channels. */
export function pictureOf(rows: number[][][]) {
  const channels = rows[0][0].length as 1 | 3 | 4;
  const picture = sharp(Buffer.from(rows.flat(2)), { raw: { width: rows[0].length, height: rows.length, channels } });
  return channels === 1 ? picture.toColourspace('b-w') : picture;
}

export function pngWith(png: Buffer, chunks: Record<string, Buffer>): Buffer {
  const added = Object.entries(chunks).map(([name, body]) =>
    bytesOf(words(body.length), name, body, words(crc32(bytesOf(name, body)))),
  );
  const afterHeader = 33;
  return bytesOf(png.subarray(0, afterHeader), ...added, png.subarray(afterHeader));
}

export const iccpOf = (profile: Buffer) => bytesOf('name\0\0', deflateSync(profile));
export const exifOf = (orientation: number) =>
  bytesOf('MM\0*', words(8), shorts(1, 0x112, 3, 0, 1, orientation, 0, 0, 0));

/** The profile is cut into `count` parts, and those numbered in `order` go in. */
export function jpegWith(jpeg: Buffer, profile: Buffer, order = [1], count = order.length): Buffer {
  const size = Math.ceil(profile.length / count);
  const segments = order.map((number) => {
    const part = profile.subarray((number - 1) * size, number * size);
    return bytesOf(shorts(0xffe2, 16 + part.length), 'ICC_PROFILE\0', Buffer.of(number, count), part);
  });
  return bytesOf(jpeg.subarray(0, 2), ...segments, jpeg.subarray(2));
}
