import type { Polygons } from '../geometry/polygons.js';
import type { MemoryViews } from '../gpgpu-sim/memory.js';

export const POINT_BYTES = 8;

/** Polygons in device memory, as the points of an EdgeRun. */
export class Shape {
  /** Whether it outlives the draw that asked for it. */
  readonly kept: boolean = false;
  address = 0;
  /** A multiple of four. The gaps between contours count too. */
  edgeCount = 0;
  /** How far all the edges go along each axis, which bounds the strips that they cross under any transform. */
  travelX = 0;
  travelY = 0;

  get bytes(): number {
    return (this.edgeCount + 1) * POINT_BYTES;
  }

  /** Sets the size, so that memory can be found for `write`. */
  measure({ pointCount, contourCount }: Polygons): void {
    // Each contour repeats its first point, and a NaN parts it from the next.
    this.edgeCount = contourCount === 0 ? 0 : (pointCount + 2 * contourCount - 2 + 3) & -4;
  }

  write({ f32 }: MemoryViews, address: number, { coords, contourEnds, contourCount }: Polygons): void {
    const end = (address + this.bytes) >>> 2;
    let out = address >>> 2;
    let travelX = 0;
    let travelY = 0;
    for (let contour = 0, at = 0; contour < contourCount; contour++) {
      const contourEnd = 2 * contourEnds[contour];
      const firstX = coords[at];
      const firstY = coords[at + 1];
      let lastX = coords[contourEnd - 2];
      let lastY = coords[contourEnd - 1];
      if (contour > 0) {
        f32[out++] = NaN;
        f32[out++] = NaN;
      }
      for (; at < contourEnd; at += 2) {
        const x = Math.fround(coords[at]);
        const y = Math.fround(coords[at + 1]);
        travelX += Math.abs(x - lastX);
        travelY += Math.abs(y - lastY);
        f32[out++] = lastX = x;
        f32[out++] = lastY = y;
      }
      f32[out++] = firstX;
      f32[out++] = firstY;
    }
    while (out < end) f32[out++] = NaN;
    this.address = address;
    this.travelX = travelX;
    this.travelY = travelY;
  }
}
