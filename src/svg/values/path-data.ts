// SVG path data or a list of points in, a geometry out, by the WebAssembly that `../assembly` compiles to.
import { loadOwnModule } from '../../codec/modules.js';
import type { Rect } from '../../scene/bounds.js';
import { Geometry } from '../../scene/geometry.js';
import { BINARY_BASE64, type Exports, STATICS_END } from '../generated/binary.js';

/** A longer text has a reader to itself, so that its memory is given back. */
const MOST_SHARED_LENGTH = 1 << 20;
/** For the last character, which may take four bytes, or else for the end mark. */
const SPARE_BYTES = 4;

let shared: PathReader | undefined;

/** On an error it keeps the segments that came before, as SVG requires. */
export function parsePathData(text: string): Geometry {
  return readerFor(text).read(text, false, false);
}

/** Lines through the points that come before any error. */
export function parsePoints(text: string, closed: boolean): Geometry {
  return readerFor(text).read(text, true, closed);
}

function readerFor({ length }: string): PathReader {
  return length > MOST_SHARED_LENGTH ? new PathReader(length) : (shared ??= new PathReader(MOST_SHARED_LENGTH));
}

class PathReader {
  private readonly calls: Exports;
  private readonly bytes: Buffer;
  private readonly doubles: Float64Array;
  private readonly hullIndex: number;
  /** The pieces of the outline that is being read. */
  private segments: number[][] = [];
  private coords: number[][] = [];

  constructor(mostLength: number) {
    const { exports, buffer } = loadOwnModule(BINARY_BASE64, STATICS_END + mostLength + SPARE_BYTES, {
      numberAt: (start: number, end: number) => Number(this.bytes.toString('latin1', start, end)),
      take: this.take.bind(this),
    });
    this.calls = exports as Exports;
    this.bytes = Buffer.from(buffer);
    this.doubles = new Float64Array(buffer);
    this.hullIndex = this.calls.HULL.value / 8;
  }

  read(text: string, isPoints: boolean, closed: boolean): Geometry {
    // Nothing after a byte that is not ASCII is read.
    this.bytes.write(text, STATICS_END, text.length + SPARE_BYTES);
    this.bytes[STATICS_END + text.length] = 0;
    this.calls.readPath(STATICS_END, isPoints, closed);
    const geometry = new Geometry(joined(this.segments), joined(this.coords), undefined, this.hull());
    this.segments = [];
    this.coords = [];
    return geometry;
  }

  /** Two loops, because V8 keeps the whole numbers and the doubles in different kinds of array. */
  private take(segmentsStart: number, segmentsEnd: number, coordsStart: number, coordsEnd: number): void {
    const { bytes, doubles } = this;
    const segments = new Array<number>(segmentsEnd - segmentsStart);
    for (let i = 0; i < segments.length; i++) segments[i] = bytes[segmentsStart + i];
    const coords = new Array<number>((coordsEnd - coordsStart) >>> 3);
    for (let i = 0, first = coordsStart >>> 3; i < coords.length; i++) coords[i] = doubles[first + i];
    this.segments.push(segments);
    this.coords.push(coords);
  }

  private hull(): Rect | undefined {
    const { doubles, hullIndex } = this;
    const x = doubles[hullIndex];
    const y = doubles[hullIndex + 1];
    const width = doubles[hullIndex + 2] - x;
    const height = doubles[hullIndex + 3] - y;
    return width >= 0 && height >= 0 ? { x, y, width, height } : undefined;
  }
}

function joined(pieces: number[][]): number[] {
  return pieces.length === 1 ? pieces[0] : Array<number>().concat(...pieces);
}
