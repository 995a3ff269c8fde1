/** PNG decoding, on pngjs: a file of any colour type and depth in, 8-bit RGBA out. */
import { PNG } from 'pngjs';
import { PNG_SIGNATURE } from './png.js';
import type { RgbaImage } from './rgba-image.js';

/** 16384x16384, or a gibibyte of RGBA. A few bytes of header can claim far more than any host has. */
const MAX_PIXELS = 2 ** 28;

const HEADER_WIDTH_OFFSET = 16;
const HEADER_HEIGHT_OFFSET = 20;
/** The IEND chunk's name and checksum, which are the same in every file. */
const END_MARK = Buffer.from('49454e44ae426082', 'hex');

export function decodePng(bytes: Uint8Array): RgbaImage {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!file.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE)) throw new Error('not a PNG file');
  const end = file.lastIndexOf(END_MARK);
  if (end < HEADER_HEIGHT_OFFSET) throw new Error('the PNG file is cut short');

  const width = file.readUInt32BE(HEADER_WIDTH_OFFSET);
  const height = file.readUInt32BE(HEADER_HEIGHT_OFFSET);
  if (width * height === 0 || width * height > MAX_PIXELS) {
    throw new Error(`the PNG is ${width}x${height}, but must have 1 to ${MAX_PIXELS} pixels`);
  }
  try {
    // Some editors append their own data to a PNG, which pngjs would refuse.
    return { width, height, data: PNG.sync.read(file.subarray(0, end + END_MARK.length)).data };
  } catch (cause) {
    throw new Error(`the PNG file is damaged (${(cause as Error).message})`, { cause });
  }
}
