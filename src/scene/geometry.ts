// The outline of a shape: absolute OpenVG segments with coordinates in doubles. It never changes once it is built.
import { arcAsCubics } from '../geometry/operations.js';
import type { PathData } from '../geometry/path-data.js';
import { VG } from '../vg-api/constants.js';
import { type Affine, IDENTITY, transformPoint } from './affine.js';
import type { Rect } from './bounds.js';
import { BoundsFinder, HullFinder } from './curve-bounds.js';

const { CLOSE_PATH, MOVE_TO_ABS, LINE_TO_ABS, QUAD_TO_ABS, CUBIC_TO_ABS, SCCWARC_TO_ABS } = VG;

/** An arc's radii and angle, which come before its end point. */
export const ARC_SHAPE_COORDS = 3;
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
    if (width < 0) return Geometry.rect(x + width, y, -width, height, radiusX, radiusY);
    if (height < 0) return Geometry.rect(x, y + height, width, -height, radiusX, radiusY);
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
    if (rx < 0 || ry < 0) return Geometry.ellipse(x, y, Math.abs(rx), Math.abs(ry));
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
    return (this.knownHull ??= new HullFinder().measure(this));
  }

  /** The least rectangle that holds the outline after a transform. */
  bounds(transform = IDENTITY): Rect | undefined {
    return new BoundsFinder().measure(transform === IDENTITY ? this : this.transformed(transform));
  }

  transformed(transform: Affine): Geometry {
    const segments: number[] = [];
    const coords: number[] = [];
    const add = (segment: number, ...points: number[]): number => {
      for (let at = 0; at < points.length; at += 2) {
        const { x, y } = transformPoint(transform, points[at], points[at + 1]);
        coords.push(x, y);
      }
      return segments.push(segment);
    };
    this.trace({
      moveTo: (x, y) => add(MOVE_TO_ABS, x, y),
      lineTo: (x, y) => add(LINE_TO_ABS, x, y),
      cubicTo: (x1, y1, x2, y2, x, y) => add(CUBIC_TO_ABS, x1, y1, x2, y2, x, y),
      close: () => add(CLOSE_PATH),
    });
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
