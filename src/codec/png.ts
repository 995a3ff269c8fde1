/** PNG encoding: RGBA in, a file's bytes out. Decoding is in `png-decode.ts`, so that writers never load it. */
import { setImmediate } from 'node:timers/promises';
import { PngCompressor } from './png-compressor.js';
import { suitsUpFilter } from './png-filter.js';
import type { RgbaImage } from './rgba-image.js';

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

const BIT_DEPTH = 8;
const COLOUR_TYPE_RGBA = 6;
/** A chunk's length, name and checksum. */
export const CHUNK_OVERHEAD = 12;
/** The chunk `IEND`. */
const END = Uint8Array.of(0, 0, 0, 0, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82);
/** Deflate with a window of 32 KiB, at its fastest. */
const ZLIB_HEADER = [0x78, 0x01];
/** Rows are compressed in bands that stay in the processor's cache. Each has its own codes and its own chunk. */
const BAND_BYTES = 1 << 18;

type Size = Pick<RgbaImage, 'width' | 'height'>;

/** Shared by all files, and replaced when one has longer rows than it can take. */
let compressor: PngCompressor | undefined;

export function encodePng(image: RgbaImage): Uint8Array {
  requireWhole(image);
  const writer = new PngWriter(image);
  return Buffer.concat([writer.start(), ...writer.write(image), END]);
}

/** The same bytes, with a turn of the event loop between bands. The pixels must not change meanwhile. */
export async function encodePngAsync(image: RgbaImage): Promise<Uint8Array> {
  requireWhole(image);
  const writer = new PngWriter(image);
  const bands: Uint8Array[] = [];
  for (const band of writer.write(image)) {
    bands.push(band);
    if (!writer.done) await setImmediate();
  }
  return Buffer.concat([writer.start(), ...bands, END]);
}

/** A PNG file in pieces, from parts of whole rows, top first. A part is done with when the next is asked for. */
export async function* streamPng(size: Size, parts: AsyncIterable<RgbaImage>): AsyncGenerator<Uint8Array> {
  const writer = new PngWriter(size);
  yield writer.start();
  for await (const part of parts) yield* writer.write(part);
  yield END;
}

function requireWhole({ width, height, data }: RgbaImage): void {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new RangeError(`a PNG's width and height must be positive integers, not ${width}x${height}`);
  }
  if (data.length !== width * height * 4) {
    throw new RangeError(`${width}x${height} RGBA pixels take ${width * height * 4} bytes, not ${data.length}`);
  }
}

const bigEndian = (word: number): number[] => [word >>> 24, (word >>> 16) & 0xff, (word >>> 8) & 0xff, word & 0xff];

/** The chunks of one file. */
class PngWriter {
  private readonly compressor: PngCompressor;
  private readonly lastRow: Uint8Array;
  private rowsWritten = 0;
  private checksum = 1;

  constructor(private readonly size: Size) {
    this.lastRow = new Uint8Array(4 * size.width);
    const mostBytes = Math.max(BAND_BYTES, this.lastRow.length);
    if (compressor === undefined || compressor.mostBytes < mostBytes) compressor = new PngCompressor(mostBytes);
    this.compressor = compressor;
  }

  get done(): boolean {
    return this.rowsWritten === this.size.height;
  }

  /** What comes before the pixels. */
  start(): Uint8Array {
    // The last zeros choose deflate, the standard filters and no interlacing.
    const format = [BIT_DEPTH, COLOUR_TYPE_RGBA, 0, 0, 0];
    const header = this.chunk('IHDR', bigEndian(this.size.width), bigEndian(this.size.height), format);
    return Buffer.concat([PNG_SIGNATURE, header]);
  }

  /** The next rows of the picture, as a chunk for each band. */
  *write(part: RgbaImage): Generator<Uint8Array> {
    const { lastRow } = this;
    const rowBytes = lastRow.length;
    const bandBytes = rowBytes * Math.max(1, Math.floor(BAND_BYTES / rowBytes));
    const above = suitsUpFilter(part) ? lastRow : undefined;
    for (let at = 0; at < part.data.length; at += bandBytes) {
      const pixels = part.data.subarray(at, at + bandBytes);
      const prefix = this.rowsWritten === 0 ? ZLIB_HEADER : [];
      this.rowsWritten += pixels.length / rowBytes;
      const { block, checksum } = this.compressor.deflate(
        { pixels, rowBytes, above, isLast: this.done },
        this.checksum,
      );
      this.checksum = checksum;
      lastRow.set(pixels.subarray(-rowBytes));
      yield this.chunk('IDAT', prefix, block, this.done ? bigEndian(checksum) : []);
    }
  }

  private chunk(name: string, ...body: ArrayLike<number>[]): Uint8Array {
    const length = body.reduce((sum, part) => sum + part.length, 0);
    const chunk = Buffer.allocUnsafe(CHUNK_OVERHEAD + length);
    const nameAt = chunk.writeUInt32BE(length);
    let at = nameAt + chunk.write(name, nameAt, 'latin1');
    for (const part of body) {
      chunk.set(part, at);
      at += part.length;
    }
    chunk.writeUInt32BE(this.compressor.crc32(chunk.subarray(nameAt, at)), at);
    return chunk;
  }
}
