/** A PNG file in, its chunks out. Checksums are not looked at. */
import { PNG_SIGNATURE } from './png.js';

/** A chunk's length, name and checksum. */
const CHUNK_OVERHEAD = 12;

export interface PngChunk {
  readonly name: string;
  readonly body: Buffer;
  /** The byte offset in the file of what follows the chunk. */
  readonly end: number;
}

export function* pngChunksOf(file: Buffer): Generator<PngChunk> {
  for (let start = PNG_SIGNATURE.length; start + CHUNK_OVERHEAD <= file.length;) {
    const end = start + CHUNK_OVERHEAD + file.readUInt32BE(start);
    yield { name: file.toString('latin1', start + 4, start + 8), body: file.subarray(start + 8, end - 4), end };
    start = end;
  }
}
