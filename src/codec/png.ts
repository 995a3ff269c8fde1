/** PNG encoding: RGBA in, a file's bytes out. Decoding is in `png-decode.ts`, so that writers never load it. */
import { pipeline } from 'node:stream';
import { crc32, createDeflate, deflateSync } from 'node:zlib';
import type { RgbaImage } from './rgba-image.js';

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

const BIT_DEPTH = 8;
const COLOUR_TYPE_RGBA = 6;
/** The highest of zlib's greedy levels: the next takes twice as long. */
const COMPRESSION = { level: 3, chunkSize: 1 << 16 };

type Size = Pick<RgbaImage, 'width' | 'height'>;

let spare: WeakRef<Uint8Array> | undefined;

export function encodePng(image: RgbaImage): Uint8Array {
  const { width, height, data } = image;
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new RangeError(`a PNG's width and height must be positive integers, not ${width}x${height}`);
  }
  if (data.length !== width * height * 4) {
    throw new RangeError(`${width}x${height} RGBA pixels take ${width * height * 4} bytes, not ${data.length}`);
  }
  // Room for a typical result in one piece.
  const chunkSize = Math.max(1 << 13, data.length >>> 4);
  const compressed = deflateSync(scanlines(image, borrow), { ...COMPRESSION, chunkSize });
  return Buffer.concat([
    PNG_SIGNATURE,
    ...chunk('IHDR', header(image)),
    ...chunk('IDAT', compressed),
    ...chunk('IEND', new Uint8Array(0)),
  ]);
}

/** A PNG file in pieces, from bands of whole rows, top first. A band is done with when the next is asked for. */
export async function* streamPng(size: Size, bands: AsyncIterable<RgbaImage>): AsyncGenerator<Uint8Array> {
  async function* lines(): AsyncGenerator<Uint8Array> {
    for await (const band of bands) yield scanlines(band);
  }
  yield Buffer.concat([PNG_SIGNATURE, ...chunk('IHDR', header(size))]);
  const compressed = pipeline(lines(), createDeflate(COMPRESSION), () => undefined);
  // A failure of the bands destroys the compressor, and so is thrown here.
  for await (const piece of compressed) yield Buffer.concat(chunk('IDAT', piece as Uint8Array));
  yield Buffer.concat(chunk('IEND', new Uint8Array(0)));
}

function header({ width, height }: Size): Uint8Array {
  // The zeros choose deflate, the standard filters and no interlacing.
  return Buffer.concat([uint32(width), uint32(height), Uint8Array.of(BIT_DEPTH, COLOUR_TYPE_RGBA, 0, 0, 0)]);
}

/** Each row behind a zero, which means "unfiltered": vector art's flat runs deflate well as they are. */
function scanlines(
  { width, height, data }: RgbaImage,
  allocate = (length: number): Uint8Array => new Uint8Array(length),
): Uint8Array {
  const rowBytes = width * 4;
  const lines = allocate((rowBytes + 1) * height);
  for (let y = 0; y < height; y++) {
    lines[y * (rowBytes + 1)] = 0;
    lines.set(data.subarray(y * rowBytes, (y + 1) * rowBytes), y * (rowBytes + 1) + 1);
  }
  return lines;
}

/** Touching fresh memory costs a third as much as deflating it, so the last buffer is reused until it is collected. */
function borrow(length: number): Uint8Array {
  let bytes = spare?.deref();
  if (bytes === undefined || bytes.length < length) spare = new WeakRef((bytes = new Uint8Array(length)));
  return bytes.subarray(0, length);
}

function chunk(type: string, body: Uint8Array): Uint8Array[] {
  const name = Buffer.from(type, 'latin1');
  // zlib restarts a checksum when it is handed no bytes.
  const checksum = body.length === 0 ? crc32(name) : crc32(body, crc32(name));
  return [uint32(body.length), name, body, uint32(checksum)];
}

function uint32(value: number): Uint8Array {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
