// What tessellation makes, laid out as the kernels read it: each contour repeats its first point, and a NaN follows it.
import { addressOf, Buffer } from './buffer';
import { SizeRecord } from './layouts/records';
import { both, minus, plus, Point, POINT_BYTES, pointAt, same, storeFloats, upper } from './points';

/** Two floats. */
const PACKED_BYTES: usize = 8;
/** The most points that it takes to fill up the last four edges. There is always room for them, so `pack` cannot fail. */
const PADDING: usize = 2;

export const size = changetype<SizeRecord>(memory.data(offsetof<SizeRecord>(), 16));

@unmanaged
export class Polygons extends Buffer {
  /** The bytes before the contour being built. */
  private finishedBytes: usize;

  empty(): void {
    this.clear();
    this.finishedBytes = size.edgeCount = 0;
  }

  /** The first point of the contour being built. */
  get contourStart(): usize {
    return this.start + this.finishedBytes;
  }

  add(at: Point): void {
    v128.store(this.take(POINT_BYTES), at);
  }

  /**
   * Ends the contour being built. One too short to have an area is dropped.
   * @outOfLine
   */
  closeContour(): void {
    const start = this.contourStart;
    const first = pointAt(start, 0);
    if (this.end > start && same(pointAt(this.end - POINT_BYTES, 0), first)) this.end -= POINT_BYTES;
    if (this.end - start < 3 * POINT_BYTES) {
      this.end = start;
      return;
    }
    this.add(first);
    this.add(both(NaN));
    this.finishedBytes = this.bytes;
    size.edgeCount = (<u32>(this.bytes / POINT_BYTES) + 1) & ~3;
    this.reserve(PADDING * POINT_BYTES);
  }

  /** Writes the ends of the edges as floats. */
  pack(out: usize): void {
    for (let i: usize = 0; i < PADDING; i++) v128.store(this.end + i * POINT_BYTES, both(NaN));
    let at = this.start;
    let last = pointAt(at, 0);
    let travelled = both(0);
    storeFloats(out, last);
    for (const end = at + size.edgeCount * POINT_BYTES; at < end; at += 2 * POINT_BYTES) {
      const first = v128.load(at, POINT_BYTES),
        second = v128.load(at, 2 * POINT_BYTES);
      storeFloats(out + PACKED_BYTES, first);
      storeFloats((out += 2 * PACKED_BYTES), second);
      travelled = plus(travelled, plus(spanOf(last, first), spanOf(first, second)));
      last = second;
    }
    v128.store(addressOf(size), travelled);
  }
}

/** Zero across a gap. */
function spanOf(from: Point, to: Point): Point {
  return upper(both(0), f64x2.abs(minus(to, from)));
}

export const polygons = changetype<Polygons>(memory.data(offsetof<Polygons>(), 16));
