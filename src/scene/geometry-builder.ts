// Moves, lines, curves and arcs in, a `Geometry` out.
import { VG } from '../vg-api/constants.js';
import { ARC_SHAPE_COORDS, type CurveSink, Geometry } from './geometry.js';

const { CLOSE_PATH, MOVE_TO_ABS, LINE_TO_ABS, QUAD_TO_ABS, CUBIC_TO_ABS } = VG;
const { SCCWARC_TO_ABS, SCWARC_TO_ABS, LCCWARC_TO_ABS, LCWARC_TO_ABS } = VG;

/** A builder that has held more coordinates than this lets go of its room. */
const MOST_KEPT_COORDS = 1 << 16;

/** Builds a `Geometry` a segment at a time, as a canvas path is built. Using one again saves growing its arrays. */
export class GeometryBuilder implements CurveSink {
  /** The current point. */
  x = 0;
  y = 0;
  private startX = 0;
  private startY = 0;
  private inSubpath = false;
  private readonly segments: number[] = [];
  private segmentCount = 0;
  /** Starting with a fraction gives every geometry the engine's array of doubles. */
  private readonly coords = [0.5];
  private coordCount = 0;

  moveTo(x: number, y: number): this {
    this.inSubpath = true;
    this.segments[this.segmentCount++] = MOVE_TO_ABS;
    this.coords[this.coordCount++] = this.x = this.startX = x;
    this.coords[this.coordCount++] = this.y = this.startY = y;
    return this;
  }

  lineTo(x: number, y: number): this {
    const at = this.begin(LINE_TO_ABS, 2);
    this.coords[at] = this.x = x;
    this.coords[at + 1] = this.y = y;
    return this;
  }

  quadTo(x1: number, y1: number, x: number, y: number): this {
    const { coords } = this;
    const at = this.begin(QUAD_TO_ABS, 4);
    coords[at] = x1;
    coords[at + 1] = y1;
    coords[at + 2] = this.x = x;
    coords[at + 3] = this.y = y;
    return this;
  }

  cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): this {
    const { coords } = this;
    const at = this.begin(CUBIC_TO_ABS, 6);
    coords[at] = x1;
    coords[at + 1] = y1;
    coords[at + 2] = x2;
    coords[at + 3] = y2;
    coords[at + 4] = this.x = x;
    coords[at + 5] = this.y = y;
    return this;
  }

  /** An elliptical arc, with the arguments of SVG's `A`. */
  arcTo(rx: number, ry: number, degrees: number, large: boolean, sweep: boolean, x: number, y: number): this {
    if (x === this.x && y === this.y) return this;
    if (rx === 0 || ry === 0) return this.lineTo(x, y);
    const { coords } = this;
    const segment = large ? (sweep ? LCCWARC_TO_ABS : LCWARC_TO_ABS) : sweep ? SCCWARC_TO_ABS : SCWARC_TO_ABS;
    const at = this.begin(segment, ARC_SHAPE_COORDS + 2);
    coords[at] = Math.abs(rx);
    coords[at + 1] = Math.abs(ry);
    coords[at + 2] = degrees;
    coords[at + 3] = this.x = x;
    coords[at + 4] = this.y = y;
    return this;
  }

  close(): this {
    if (this.inSubpath) this.segments[this.segmentCount++] = CLOSE_PATH;
    this.inSubpath = false;
    this.x = this.startX;
    this.y = this.startY;
    return this;
  }

  /** Leaves the builder as it was when new. */
  build(): Geometry {
    const { segments, coords } = this;
    const geometry = new Geometry(segments.slice(0, this.segmentCount), coords.slice(0, this.coordCount));
    if (coords.length > MOST_KEPT_COORDS) segments.length = coords.length = 0;
    this.x = this.y = this.startX = this.startY = this.segmentCount = this.coordCount = 0;
    this.inSubpath = false;
    return geometry;
  }

  /** Returns where the segment's coordinates go. */
  private begin(segment: number, coordCount: number): number {
    if (!this.inSubpath) this.moveTo(this.x, this.y);
    this.segments[this.segmentCount++] = segment;
    return (this.coordCount += coordCount) - coordCount;
  }
}
