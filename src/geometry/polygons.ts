import { grown, grownPoints } from './capacity.js';

/** What tessellation makes: contours, each implicitly closed. The arrays are replaced as they grow. */
export class Polygons {
  /** x and y, interleaved. */
  coords: Float64Array = new Float64Array(512);
  pointCount = 0;
  /** For each contour, the index of the point after its last. */
  contourEnds: Uint32Array = new Uint32Array(16);
  contourCount = 0;

  /** The index of the first point of the contour being built. */
  get contourStart(): number {
    return this.contourCount === 0 ? 0 : this.contourEnds[this.contourCount - 1];
  }

  clear(): void {
    this.pointCount = 0;
    this.contourCount = 0;
  }

  add(x: number, y: number): void {
    const at = 2 * this.pointCount;
    if (at === this.coords.length) this.coords = grownPoints(this.coords, 2);
    this.coords[at] = x;
    this.coords[at + 1] = y;
    this.pointCount++;
  }

  /** Ends the contour being built, without a repeat of its first point. One too short to have an area is dropped. */
  closeContour(): void {
    const { coords, contourStart } = this;
    const first = 2 * contourStart;
    const last = 2 * this.pointCount - 2;
    if (last > first && coords[last] === coords[first] && coords[last + 1] === coords[first + 1]) this.pointCount--;
    if (this.pointCount - contourStart < 3) {
      this.pointCount = contourStart;
      return;
    }
    if (this.contourCount === this.contourEnds.length) this.contourEnds = grown(this.contourEnds, 0);
    this.contourEnds[this.contourCount++] = this.pointCount;
  }
}
