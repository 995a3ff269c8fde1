/** Writes the chunks of a PNG file with the WebAssembly that `assembly` compiles to, in a memory of its own. */
import { BINARY_BASE64, type Exports, STATICS_END } from './generated/binary.js';
import { loadOwnModule } from './modules.js';

/** After each buffer: for headers, and for vectors that reach past the end. */
const SPARE_BYTES = 2048;
const WORD_BYTES = 4;

/** Whole rows of RGBA pixels. */
export interface Band {
  readonly pixels: Uint8Array;
  readonly rowBytes: number;
  /** The row before the band, if each row is to be written as its difference from the one above. */
  readonly above: Uint8Array | undefined;
  readonly isLast: boolean;
}

/** What is added, which may hold one band, stays until it is taken. */
export class PngCompressor {
  private readonly calls: Exports;
  private readonly bytes: Uint8Array;
  private readonly words: DataView;
  /** The addresses of the buffers. */
  private readonly pixels = STATICS_END;
  private readonly rows: number;
  private readonly output: number;
  private readonly tokens: number;
  private end: number;
  private chunkStart = 0;

  /** For bands of `mostBytes` of pixels. */
  constructor(readonly mostBytes: number) {
    // Enough for a band with the row above it, or with a byte before each row.
    const room = 2 * mostBytes + SPARE_BYTES;
    this.rows = this.pixels + room;
    this.output = this.end = this.rows + room;
    this.tokens = this.output + 2 * room;
    const { exports, buffer } = loadOwnModule(BINARY_BASE64, this.tokens + WORD_BYTES * room);
    this.calls = exports as Exports;
    this.bytes = new Uint8Array(buffer);
    this.words = new DataView(buffer);
  }

  addBytes(bytes: Uint8Array): void {
    for (const byte of bytes) this.bytes[this.end++] = byte;
  }

  addWord(word: number): void {
    this.words.setUint32(this.end, word);
    this.end += WORD_BYTES;
  }

  /** As a deflate block. Takes the Adler-32 of the rows before it, and returns that with its own. */
  addBand({ pixels, rowBytes, above, isLast }: Band, checksum: number): number {
    const { calls, bytes, rows, tokens } = this;
    if (above) bytes.set(above, this.pixels);
    const start = this.pixels + rowBytes;
    bytes.set(pixels, start);
    const rowsEnd = calls.filterRows(start, rowBytes, pixels.length / rowBytes, above !== undefined, rows);
    this.end = calls.writeBlock(tokens, calls.findMatches(rows, rowsEnd, rowBytes + 1, tokens), isLast, this.end);
    return calls.adler32(checksum, rows, rowsEnd);
  }

  beginChunk(name: string): void {
    this.chunkStart = this.end;
    this.end += WORD_BYTES;
    for (let i = 0; i < name.length; i++) this.bytes[this.end++] = name.charCodeAt(i);
  }

  /** Puts its body's length before its name, and the checksum of name and body after it. */
  endChunk(): void {
    const nameStart = this.chunkStart + WORD_BYTES;
    this.words.setUint32(this.chunkStart, this.end - nameStart - WORD_BYTES);
    this.addWord(this.calls.crc32(nameStart, this.end));
  }

  take(): Uint8Array {
    const taken = Buffer.from(this.bytes.subarray(this.output, this.end));
    this.end = this.output;
    return taken;
  }
}
