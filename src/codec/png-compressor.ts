/** The WebAssembly that `assembly` compiles to, in a memory of its own. A result lasts until the next call. */
import { decodeBase64 } from './base64.js';
import { BINARY_BASE64, type Exports, STATICS_END } from './generated/binary.js';

const PAGE_BYTES = 65_536;
/** After each buffer, for a block's header and for vectors that reach past the end. */
const SPARE_BYTES = 1024;

/** Whole rows of RGBA pixels. */
export interface Band {
  readonly pixels: Uint8Array;
  readonly rowBytes: number;
  /** The row before the band, if each row is to be written as its difference from the one above. */
  readonly above: Uint8Array | undefined;
  readonly isLast: boolean;
}

export class PngCompressor {
  private readonly calls: Exports;
  private readonly bytes: Uint8Array;
  /** The pixels come first. They and the rows are then replaced by the block, which is at most twice as long. */
  private readonly rows: number;
  private readonly tokens: number;

  /** For bands of `mostBytes` of pixels. A memory that grew would make V8 check every typed array in the process. */
  constructor(readonly mostBytes: number) {
    // Enough for a band with the row above it, or with a byte before each row.
    const room = 2 * mostBytes + SPARE_BYTES;
    this.rows = STATICS_END + room;
    this.tokens = this.rows + room;
    const memory = new WebAssembly.Memory({ initial: Math.ceil((this.tokens + 4 * room) / PAGE_BYTES) });
    const module = new WebAssembly.Module(decodeBase64(BINARY_BASE64));
    this.calls = { ...new WebAssembly.Instance(module, { env: { memory } }).exports } as unknown as Exports;
    this.bytes = new Uint8Array(memory.buffer);
  }

  /** `checksum` is the Adler-32 of the rows before the band, and in the result of its own too. */
  deflate({ pixels, rowBytes, above, isLast }: Band, checksum: number): { block: Uint8Array; checksum: number } {
    const { calls, bytes, rows, tokens } = this;
    if (above) bytes.set(above, STATICS_END);
    const start = STATICS_END + rowBytes;
    bytes.set(pixels, start);
    const rowsEnd = calls.filterRows(start, rowBytes, pixels.length / rowBytes, above !== undefined, rows);
    const sum = calls.adler32(checksum, rows, rowsEnd) >>> 0;
    const end = calls.writeBlock(tokens, calls.findMatches(rows, rowsEnd, rowBytes + 1, tokens), isLast, STATICS_END);
    return { block: bytes.subarray(STATICS_END, end), checksum: sum };
  }

  /** Of a chunk that is no longer than a block can be, give or take its fields. */
  crc32(chunk: Uint8Array): number {
    this.bytes.set(chunk, STATICS_END);
    return this.calls.crc32(STATICS_END, STATICS_END + chunk.length) >>> 0;
  }
}
