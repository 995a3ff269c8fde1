// The outline of a shape: absolute OpenVG segments with coordinates in doubles. It never changes once it is built.
import { Box } from '../geometry/box.js';
import { arcAsCubics } from '../geometry/operations.js';
import type { PathData } from '../geometry/path-data.js';
import { VG } from '../vg-api/constants.js';
import { type Affine, IDENTITY, transformPoint } from './affine.js';
import type { Rect } from './bounds.js';

const { CLOSE_PATH, MOVE_TO_ABS, LINE_TO_ABS, QUAD_TO_ABS, CUBIC_TO_ABS } = VG;
const { SCCWARC_TO_ABS, SCWARC_TO_ABS, LCCWARC_TO_ABS, LCWARC_TO_ABS } = VG;

/** An arc's radii and angle, which come before its end point. */
const ARC_SHAPE_COORDS = 3;
/** How far the cubics that stand for an arc may stray, as a share of its radius. */
const ARC_ERROR = 1e-5;

/** Receives an outline as lines and cubics. */
export interface CurveSink {
  moveTo(x: number, y: number): unknown;
  lineTo(x: number, y: number): unknown;
  /** `continues` says that the next cubic is part of the same arc. */
  cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number, continues: boolean): unknown;
  close(): unknown;
}

export class Geometry implements PathData {
  private knownHull: Rect | undefined;

  /** Use a `GeometryBuilder`, `parsePathData`, or one of the shapes below. Every subpath starts with a move. */
  constructor(
    readonly segments: readonly number[],
    readonly coords: readonly number[],
    /** Set if the outline is exactly this upright rectangle. */
    readonly rectangle?: Rect,
    hull = rectangle,
  ) {
    this.knownHull = hull;
  }

  /** Starts at the top left, as SVG's does. With two positive radii, the corners are rounded. */
  static rect(x: number, y: number, width: number, height: number, radiusX = 0, radiusY = radiusX): Geometry {
    const [right, bottom] = [x + width, y + height];
    const [rx, ry] = [Math.min(radiusX, width / 2), Math.min(radiusY, height / 2)];
    const rect = { x, y, width, height };
    if (!(rx > 0 && ry > 0)) return new Geometry(RECT_SEGMENTS, [x, y, right, y, right, bottom, x, bottom], rect);
    // prettier-ignore
    const coords = [
      x + rx, y,
      right - rx, y, rx, ry, 0, right, y + ry,
      right, bottom - ry, rx, ry, 0, right - rx, bottom,
      x + rx, bottom, rx, ry, 0, x, bottom - ry,
      x, y + ry, rx, ry, 0, x + rx, y,
    ];
    return new Geometry(ROUNDED_RECT_SEGMENTS, coords, undefined, rect);
  }

  /** Starts at the right, as SVG's does. With one radius it is a circle. */
  static ellipse(x: number, y: number, rx: number, ry = rx): Geometry {
    const coords = [x + rx, y, rx, ry, 0, x, y + ry, rx, ry, 0, x - rx, y, rx, ry, 0, x, y - ry, rx, ry, 0, x + rx, y];
    return new Geometry(ELLIPSE_SEGMENTS, coords, undefined, { x: x - rx, y: y - ry, width: 2 * rx, height: 2 * ry });
  }

  get segmentCount(): number {
    return this.segments.length;
  }

  get coordCount(): number {
    return this.coords.length;
  }

  /** A rectangle that holds the outline: cheap, but not tight. Undefined if there is no outline. */
  get hull(): Rect | undefined {
    return (this.knownHull ??= this.measure(new HullFinder()));
  }

  /** The least rectangle that holds the outline after a transform. */
  bounds(transform = IDENTITY): Rect | undefined {
    return (transform === IDENTITY ? this : this.transformed(transform)).measure(new BoundsFinder());
  }

  transformed(transform: Affine): Geometry {
    const builder = new GeometryBuilder();
    this.trace(builder);
    const { segments, coords: given } = builder.build();
    const coords = given.slice();
    for (let at = 0; at < coords.length; at += 2) {
      ({ x: coords[at], y: coords[at + 1] } = transformPoint(transform, given[at], given[at + 1]));
    }
    return new Geometry(segments, coords);
  }

  /** The coordinates as seen from another origin. */
  coordsFrom(originX: number, originY: number): number[] {
    const coords = this.coords.slice();
    let at = 0;
    for (const segment of this.segments) {
      if (segment >= SCCWARC_TO_ABS) at += ARC_SHAPE_COORDS;
      const points = segment === CLOSE_PATH ? 0 : segment === CUBIC_TO_ABS ? 3 : segment === QUAD_TO_ABS ? 2 : 1;
      for (let i = 0; i < points; i++) {
        coords[at++] -= originX;
        coords[at++] -= originY;
      }
    }
    return coords;
  }

  trace(sink: CurveSink): void {
    const { segments, coords: c } = this;
    for (let i = 0, at = 0; i < segments.length; i++) {
      const segment = segments[i];
      if (segment === CUBIC_TO_ABS) {
        sink.cubicTo(c[at++], c[at++], c[at++], c[at++], c[at++], c[at++], false);
      } else if (segment === LINE_TO_ABS) {
        sink.lineTo(c[at++], c[at++]);
      } else if (segment === MOVE_TO_ABS) {
        sink.moveTo(c[at++], c[at++]);
      } else if (segment === CLOSE_PATH) {
        sink.close();
      } else if (segment === QUAD_TO_ABS) {
        const [x0, y0, x1, y1, x, y] = [c[at - 2], c[at - 1], c[at++], c[at++], c[at++], c[at++]];
        sink.cubicTo((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3, (x + 2 * x1) / 3, (y + 2 * y1) / 3, x, y, false);
      } else {
        traceArc(segment, c, at, sink);
        at += ARC_SHAPE_COORDS + 2;
      }
    }
  }

  private measure(finder: HullFinder): Rect | undefined {
    this.trace(finder);
    const { minX, minY, maxX, maxY } = finder.box;
    return minX <= maxX ? { x: minX, y: minY, width: maxX - minX, height: maxY - minY } : undefined;
  }
}

const RECT_SEGMENTS = [MOVE_TO_ABS, LINE_TO_ABS, LINE_TO_ABS, LINE_TO_ABS, CLOSE_PATH];
const SIDE_AND_CORNER = [LINE_TO_ABS, SCCWARC_TO_ABS];
const ROUNDED_RECT_SEGMENTS = [MOVE_TO_ABS, ...Array<number[]>(4).fill(SIDE_AND_CORNER).flat(), CLOSE_PATH];
const ELLIPSE_SEGMENTS = [MOVE_TO_ABS, ...Array<number>(4).fill(SCCWARC_TO_ABS), CLOSE_PATH];

function traceArc(segment: number, coords: readonly number[], at: number, sink: CurveSink): void {
  const p = arcAsCubics(segment, coords, at, ARC_ERROR * Math.max(coords[at], coords[at + 1]));
  if (p === undefined) {
    sink.lineTo(coords[at + 3], coords[at + 4]);
    return;
  }
  const end = p.length;
  for (let i = 2; i < end; i += 6) sink.cubicTo(p[i], p[i + 1], p[i + 2], p[i + 3], p[i + 4], p[i + 5], i + 6 < end);
}

/** Bounds the control points. A move counts only once something is drawn from it. */
class HullFinder implements CurveSink {
  readonly box = new Box();
  protected x = 0;
  protected y = 0;

  moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  lineTo(x: number, y: number): void {
    this.close();
    this.box.include(x, y);
    this.moveTo(x, y);
  }

  cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    this.box.include(x1, y1);
    this.box.include(x2, y2);
    this.lineTo(x, y);
  }

  close(): void {
    this.box.include(this.x, this.y);
  }
}

class BoundsFinder extends HullFinder {
  override cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    const { box, x: x0, y: y0 } = this;
    this.lineTo(x, y);
    if (box.holds(x1, y1) && box.holds(x2, y2)) return;
    for (const extreme of extremes(x0, x1, x2, x)) box.include(extreme, y);
    for (const extreme of extremes(y0, y1, y2, y)) box.include(x, extreme);
  }
}

/** The values of one coordinate of a cubic where it turns back. */
function extremes(p0: number, p1: number, p2: number, p3: number): number[] {
  const [a, b, c] = [p3 - p0 + 3 * (p1 - p2), p0 - 2 * p1 + p2, p1 - p0];
  // The roots of a t² + 2 b t + c, in the form that survives a = 0.
  const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(b * b - a * c));
  return [q / a, c / q].filter((t) => t > 0 && t < 1).map((t) => p0 + t * (3 * c + t * (3 * b + t * a)));
}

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
