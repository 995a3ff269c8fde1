import type { Box } from '../../geometry/box.js';
import type { StrokeStyle } from '../../geometry/stroke-style.js';
import { Extent } from '../../kernels/generated/layouts.js';
import type { ShapeRecord } from '../generated/layouts.js';
import { DrawFlags, POINT_BYTES, STRIP_ROWS } from '../../kernels/shared/tiles.js';

/** For rounding. */
const TO_SPARE = 1.01;
/** A draw that is wider than this many pixels is likely to have columns without edges. */
const WIDE_PIXELS = 48;

/** In place of the address of a `ShapeRecord`. */
export const NO_RECORD = 0;

export function flagsForWidth(pixels: number): number {
  return pixels > WIDE_PIXELS ? DrawFlags.Wide : 0;
}

/** Polygons in device memory: room for an `Extent`, and then the points of an `EdgeRun`. */
export class Shape {
  /** As a signed integer, which V8 need not box. */
  address = 0;
  /** A multiple of four. The gaps between contours count too. */
  edgeCount = 0;
  /** How far all the edges go along each axis. */
  travelX = 0;
  travelY = 0;

  get points(): number {
    return (this.address + Extent.BYTES) | 0;
  }

  get bytes(): number {
    return Extent.BYTES + (this.edgeCount + 1) * POINT_BYTES;
  }

  /** An edge is binned once for each strip that it touches. This bounds the total, if they all travel that many rows. */
  binnedEdgesOver(rows: number): number {
    return 2 * this.edgeCount + Math.ceil((TO_SPARE * rows) / STRIP_ROWS) + 1;
  }
}

/** A path's shape for one bucket of scales. */
export class CachedShape extends Shape {
  next: CachedShape | undefined = undefined;
  /** The address of its `ShapeRecord`, as a signed integer. It gets one when it is drawn a second time, which most never are. */
  record = NO_RECORD;

  constructor(
    readonly bucket: number,
    /** Undefined for a fill. */
    readonly stroke: StrokeStyle | undefined,
  ) {
    super();
  }

  /** The shape lies within `margin` of the box, and `scale` is the bucket's largest at that tolerance. */
  writeRecord(record: ShapeRecord, box: Box, margin: number, tolerance: number, scale: number): void {
    const { minX, minY, maxX, maxY } = box;
    const { edgeCount, travelX, travelY } = this;
    const binnedEdges = this.binnedEdgesOver(scale * Math.sqrt(travelX * travelX + travelY * travelY));
    // A matrix that stretches only one way can make that far too many. Placing gives a close bound, and costs little beside it.
    const needsPlacing = !(edgeCount > 0 && binnedEdges < 16 * edgeCount + 1024);
    const reach = TO_SPARE * scale * (Math.max(-minX, maxX) + Math.max(-minY, maxY) + 2 * margin) + 1;
    record.reach = needsPlacing ? Infinity : reach;
    record.binnedEdges = binnedEdges;
    record.tolerance = tolerance;
    record.bucket = this.bucket;
    record.points = this.points;
    record.edgeCount = edgeCount;
    record.flags = flagsForWidth(scale * (Math.max(maxX - minX, maxY - minY) + 2 * margin));
  }
}
