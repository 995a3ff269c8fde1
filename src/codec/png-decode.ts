/** PNG decoding, on pngjs: a file of any colour type and depth in, 8-bit RGBA out. */
import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { pngChunksOf } from './png-chunks.js';
import { PNG_SIGNATURE } from './png.js';
import type { RgbaImage } from './rgba-image.js';

/** 16384x16384, or a gibibyte of RGBA. A few bytes of header can claim far more than any host has. */
const MAX_PIXELS = 2 ** 28;

/** Byte offsets in the file of the header's fields. */
const Header = { width: 16, height: 20, bitDepth: 24, colourType: 25 } as const;
const CHANNELS_BY_COLOUR_TYPE: Partial<Record<number, number>> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };

export function decodePng(bytes: Uint8Array): RgbaImage {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!file.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE)) throw new Error('not a PNG file');
  const { compressed, end } = findPixels(file);
  const width = file.readUInt32BE(Header.width);
  const height = file.readUInt32BE(Header.height);
  if (width * height === 0 || width * height > MAX_PIXELS) {
    throw new Error(`the PNG is ${width}x${height}, but must have 1 to ${MAX_PIXELS} pixels`);
  }
  try {
    const bitsPerPixel = file[Header.bitDepth] * (CHANNELS_BY_COLOUR_TYPE[file[Header.colourType]] ?? 0);
    requireEveryRow(compressed, (1 + Math.ceil((width * bitsPerPixel) / 8)) * height);
    // Some editors append their own data to a PNG, which pngjs would refuse.
    return { width, height, data: PNG.sync.read(file.subarray(0, end)).data };
  } catch (cause) {
    throw new Error(`the PNG file is damaged (${(cause as Error).message})`, { cause });
  }
}

/** The compressed rows, and where the last chunk ends. */
function findPixels(file: Buffer): { compressed: Buffer; end: number } {
  const parts: Buffer[] = [];
  for (const { name, body, end } of pngChunksOf(file)) {
    if (name === 'IDAT') parts.push(body);
    if (name === 'IEND' && parts.length > 0) return { compressed: Buffer.concat(parts), end };
  }
  throw new Error('the PNG file is cut short');
}

/** pngjs fills missing rows from uninitialised memory, and inflates an interlaced file without limit. */
function requireEveryRow(compressed: Buffer, rowsBytes: number): void {
  // Interlacing splits each row among up to four passes, which at worst quadruples it.
  const { length } = inflateSync(compressed, { maxOutputLength: Math.min(4 * rowsBytes, 2 ** 32) });
  if (length < rowsBytes) throw new Error('rows are missing');
}
