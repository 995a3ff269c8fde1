/** PNG encoding: RGBA in, a file's bytes out. Decoding is in `png-decode.ts`, so that writers never load it. */
import { setImmediate } from 'node:timers/promises';
import { type Band, PngCompressor } from './png-compressor.js';
import { suitsUpFilter } from './png-filter.js';
import type { RgbaImage } from './rgba-image.js';

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

const BIT_DEPTH = 8;
const COLOUR_TYPE_RGBA = 6;
/** The zeros choose deflate, the standard filters and no interlacing. */
const FORMAT = Uint8Array.of(BIT_DEPTH, COLOUR_TYPE_RGBA, 0, 0, 0);
/** Deflate with a window of 32 KiB, at its fastest. */
const ZLIB_HEADER = Uint8Array.of(0x78, 0x01);
/** Rows are compressed in bands that stay in the processor's cache. Each has its own codes and its own chunk. */
const BAND_BYTES = 1 << 18;

type Size = Pick<RgbaImage, 'width' | 'height'>;

/** Shared by all files, and replaced when one has longer rows than it can take. */
let compressor: PngCompressor | undefined;

export function encodePng(image: RgbaImage): Uint8Array {
  requireWhole(image);
  return joined([...new PngWriter(image).write(image)]);
}

/** The same bytes, with a turn of the event loop between bands. The pixels have been read by the time that it returns. */
export async function encodePngAsync(image: RgbaImage): Promise<Uint8Array> {
  requireWhole(image);
  const writer = new PngWriter(image);
  const { width, height, data } = image;
  const pieces: Uint8Array[] = [];
  for (const piece of writer.write(data.length > BAND_BYTES ? { width, height, data: new Uint8Array(data) } : image)) {
    pieces.push(piece);
    if (!writer.done) await setImmediate();
  }
  return joined(pieces);
}

/** A PNG file in pieces, from parts of whole rows, top first. A part is done with when the next is asked for. */
export async function* streamPng(size: Size, parts: AsyncIterable<RgbaImage>): AsyncGenerator<Uint8Array> {
  const writer = new PngWriter(size);
  for await (const part of parts) yield* writer.write(part);
}

function requireWhole({ width, height, data }: RgbaImage): void {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new RangeError(`a PNG's width and height must be positive integers, not ${width}x${height}`);
  }
  if (data.length !== width * height * 4) {
    throw new RangeError(`${width}x${height} RGBA pixels take ${width * height * 4} bytes, not ${data.length}`);
  }
}

function joined(pieces: Uint8Array[]): Uint8Array {
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

/** One file, as a piece for each band. */
class PngWriter {
  private readonly output: PngCompressor;
  private lastRow: Uint8Array | undefined = undefined;
  private rowsWritten = 0;
  private checksum = 1;

  constructor(private readonly size: Size) {
    const mostBytes = Math.max(BAND_BYTES, 4 * size.width);
    if (compressor === undefined || compressor.mostBytes < mostBytes) compressor = new PngCompressor(mostBytes);
    this.output = compressor;
  }

  get done(): boolean {
    return this.rowsWritten === this.size.height;
  }

  /** The next rows of the picture. */
  *write(part: RgbaImage): Generator<Uint8Array> {
    const rowBytes = 4 * part.width;
    const bandBytes = rowBytes * Math.max(1, Math.floor(BAND_BYTES / rowBytes));
    const isFiltered = suitsUpFilter(part);
    for (let at = 0; at < part.data.length; at += bandBytes) {
      const pixels = part.data.subarray(at, at + bandBytes);
      const above = isFiltered ? (this.lastRow ?? new Uint8Array(rowBytes)) : undefined;
      const isFirst = this.rowsWritten === 0;
      this.rowsWritten += pixels.length / rowBytes;
      if (!this.done) this.lastRow = new Uint8Array(pixels.subarray(-rowBytes));
      yield this.pieceOf({ pixels, rowBytes, above, isLast: this.done }, isFirst);
    }
  }

  private pieceOf(band: Band, isFirst: boolean): Uint8Array {
    const { output, size } = this;
    if (isFirst) {
      output.addBytes(PNG_SIGNATURE);
      output.beginChunk('IHDR');
      output.addWord(size.width);
      output.addWord(size.height);
      output.addBytes(FORMAT);
      output.endChunk();
    }
    output.beginChunk('IDAT');
    if (isFirst) output.addBytes(ZLIB_HEADER);
    this.checksum = output.addBand(band, this.checksum);
    if (band.isLast) output.addWord(this.checksum);
    output.endChunk();
    if (band.isLast) {
      output.beginChunk('IEND');
      output.endChunk();
    }
    return output.take();
  }
}
