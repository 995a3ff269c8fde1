import type { Box } from '../../geometry/box.js';
import type { StrokeStyle } from '../../geometry/stroke-style.js';
import { Extent } from '../../kernels/generated/layouts.js';
import { DrawFlags, POINT_BYTES, STRIP_ROWS } from '../../kernels/shared/tiles.js';

/** For rounding. */
const TO_SPARE = 1.01;
/** A draw that is wider than this many pixels is likely to have columns without edges. */
const WIDE_PIXELS = 48;
/** Beyond every guard band, and still a small integer. */
const OUT_OF_REACH = 1 << 29;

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

/**
 * A path's shape for one bucket of scales. Its bounds hold under any matrix of those, so it need not be placed; but only at
 * the tolerance that it was made with, since a coarser one comes to the same bucket at a larger scale.
 */
export class CachedShape extends Shape {
  next: CachedShape | undefined = undefined;
  /** In pixels, from the path's origin. A shape that is left `OUT_OF_REACH` is always placed. */
  reach = OUT_OF_REACH;
  binnedEdges = 0;
  flags = 0;

  constructor(
    readonly bucket: number,
    readonly toleranceKey: number,
    /** Undefined for a fill. */
    readonly stroke: StrokeStyle | undefined,
  ) {
    super();
  }

  /** The shape lies within `margin` of the box, and `scale` is the bucket's largest. */
  bound({ minX, minY, maxX, maxY }: Box, margin: number, scale: number): void {
    const { edgeCount, travelX, travelY } = this;
    const binnedEdges = this.binnedEdgesOver(scale * Math.sqrt(travelX * travelX + travelY * travelY));
    // A matrix that stretches only one way can make that far too many. Placing gives a close bound, and costs little beside it.
    if (!(edgeCount > 0 && binnedEdges < 16 * edgeCount + 1024)) return;
    const reach = TO_SPARE * scale * (Math.max(-minX, maxX) + Math.max(-minY, maxY) + 2 * margin) + 1;
    if (reach < OUT_OF_REACH) this.reach = reach | 0;
    this.binnedEdges = binnedEdges | 0;
    this.flags = flagsForWidth(scale * (Math.max(maxX - minX, maxY - minY) + 2 * margin));
  }
}
