/** PNG encoding: RGBA in, a file's bytes out. Decoding is in `png-decode.ts`, so that writers never load it. */
import { pipeline } from 'node:stream';
import { constants, crc32, createDeflate, deflateSync, type ZlibOptions } from 'node:zlib';
import { filteredBytes, filterRows } from './png-rows.js';
import type { RgbaImage } from './rgba-image.js';

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

const BIT_DEPTH = 8;
const COLOUR_TYPE_RGBA = 6;
/** A chunk's length, name and checksum. */
export const CHUNK_OVERHEAD = 12;
/** The highest of zlib's greedy levels. The next takes twice as long. */
const LEVEL = 3;
/** A small picture is mostly edges, where searching less saves an eighth of the time for 5% more bytes. */
const SMALL = { bytes: 1 << 18, level: 1 };

type Size = Pick<RgbaImage, 'width' | 'height'>;
type Chunk = readonly [name: string, body: Uint8Array];

const END: Chunk = ['IEND', new Uint8Array(0)];

let spare: WeakRef<Uint8Array> | undefined;

export function encodePng(image: RgbaImage): Uint8Array {
  requireWhole(image);
  const rows = filterRows(image, borrow(filteredBytes(image)));
  return join(PNG_SIGNATURE, headerOf(image), ['IDAT', deflateSync(rows, compressionOf(rows))], END);
}

/** The same bytes, compressed on Node's thread pool. The pixels have been read by the time that it returns. */
export async function encodePngAsync(image: RgbaImage): Promise<Uint8Array> {
  requireWhole(image);
  const rows = filterRows(image);
  return join(PNG_SIGNATURE, headerOf(image), ['IDAT', await deflateAsync(rows)], END);
}

/** A PNG file in pieces, from bands of whole rows, top first. A band is done with when the next is asked for. */
export async function* streamPng(size: Size, bands: AsyncIterable<RgbaImage>): AsyncGenerator<Uint8Array> {
  async function* rows(): AsyncGenerator<Uint8Array> {
    for await (const band of bands) yield filterRows(band);
  }
  yield join(PNG_SIGNATURE, headerOf(size));
  const compressed = pipeline(rows(), createDeflate({ level: LEVEL, chunkSize: 1 << 16 }), () => undefined);
  // A failure of the bands destroys the compressor, and so is thrown here.
  for await (const piece of compressed) yield join([], ['IDAT', piece as Uint8Array]);
  yield join([], END);
}

function requireWhole({ width, height, data }: RgbaImage): void {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new RangeError(`a PNG's width and height must be positive integers, not ${width}x${height}`);
  }
  if (data.length !== width * height * 4) {
    throw new RangeError(`${width}x${height} RGBA pixels take ${width * height * 4} bytes, not ${data.length}`);
  }
}

/** With room for a typical result in one piece. */
function compressionOf(rows: Uint8Array): ZlibOptions {
  return { level: rows.length < SMALL.bytes ? SMALL.level : LEVEL, chunkSize: Math.max(1 << 14, rows.length >>> 3) };
}

/** In one trip to the thread pool. `zlib.deflate` makes a second, to end its stream. */
function deflateAsync(rows: Uint8Array): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const pieces: Uint8Array[] = [];
    const compressor = createDeflate({ ...compressionOf(rows), flush: constants.Z_FINISH });
    compressor.on('data', (piece: Uint8Array) => pieces.push(piece)).on('error', reject);
    compressor.write(rows, (error) => {
      if (!error) resolve(Buffer.concat(pieces));
      compressor.close();
    });
  });
}

/** Touching fresh memory costs a third as much as deflating it, so the last buffer is reused until it is collected. */
function borrow(length: number): Uint8Array {
  let bytes = spare?.deref();
  if (bytes === undefined || bytes.length < length) spare = new WeakRef((bytes = new Uint8Array(length)));
  return bytes.subarray(0, length);
}

function headerOf({ width, height }: Size): Chunk {
  // The last zeros choose deflate, the standard filters and no interlacing.
  const body = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, BIT_DEPTH, COLOUR_TYPE_RGBA, 0, 0, 0]);
  body.writeUInt32BE(height, body.writeUInt32BE(width));
  return ['IHDR', body];
}

function join(start: ArrayLike<number>, ...chunks: Chunk[]): Uint8Array {
  const file = Buffer.allocUnsafe(chunks.reduce((sum, [, body]) => sum + CHUNK_OVERHEAD + body.length, start.length));
  file.set(start);
  let at = start.length;
  for (const [name, body] of chunks) {
    const nameAt = file.writeUInt32BE(body.length, at);
    const bodyAt = nameAt + file.write(name, nameAt, 'latin1');
    const end = bodyAt + body.length;
    file.set(body, bodyAt);
    at = file.writeUInt32BE(crc32(file.subarray(nameAt, end)), end);
  }
  return file;
}
