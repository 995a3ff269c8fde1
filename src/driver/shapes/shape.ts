export const POINT_BYTES = 8;

/** Polygons in device memory, as the points of an EdgeRun. */
export class Shape {
  address = 0;
  /** A multiple of four. The gaps between contours count too. */
  edgeCount = 0;
  /** How far all the edges go along each axis, which bounds the strips that they cross under any transform. */
  travelX = 0;
  travelY = 0;

  get bytes(): number {
    return (this.edgeCount + 1) * POINT_BYTES;
  }
}
