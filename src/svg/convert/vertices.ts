// The places on an outline where markers go, and the direction of the outline at each.
import type { Point } from '../../scene/affine.js';
import type { CurveSink, Geometry } from '../../scene/geometry.js';

export interface Vertex extends Point {
  /** The directions in which the outline arrives and leaves, in radians. */
  arriving?: number;
  leaving?: number;
}

export function verticesOf(geometry: Geometry): Vertex[] {
  const finder = new VertexFinder();
  geometry.trace(finder);
  return finder.vertices;
}

/** Half way between the directions of arriving and leaving, in degrees. */
export function directionAt({ arriving, leaving }: Vertex): number {
  // Starting both from zero settles which way an about-turn points, as browsers do.
  const from = fromZero(arriving ?? leaving ?? 0);
  const turn = fromZero(leaving ?? from) - from;
  const halfTurn = Math.abs(turn) > Math.PI ? turn / 2 - Math.PI : turn / 2;
  return ((from + halfTurn) * 180) / Math.PI;
}

const fromZero = (radians: number): number => (radians < 0 ? radians + 2 * Math.PI : radians);

/** The direction from a point to the first of some others that differs from it. */
function towards(x: number, y: number, ...others: number[]): number | undefined {
  for (let at = 0; at < others.length; at += 2) {
    if (others[at] !== x || others[at + 1] !== y) return Math.atan2(others[at + 1] - y, others[at] - x);
  }
  return undefined;
}

class VertexFinder implements CurveSink {
  readonly vertices: Vertex[] = [];
  private start: Vertex = { x: 0, y: 0 };
  /** It is not among the vertices while an arc continues. */
  private current = this.start;

  moveTo(x: number, y: number): void {
    this.vertices.push((this.start = this.current = { x, y }));
  }

  lineTo(x: number, y: number): void {
    this.cubicTo(x, y, this.current.x, this.current.y, x, y, false);
  }

  cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number, continues: boolean): void {
    const { current } = this;
    // A segment without length keeps the direction that the outline had.
    current.leaving = towards(current.x, current.y, x1, y1, x2, y2, x, y) ?? current.arriving;
    const backwards = towards(x, y, x2, y2, x1, y1, current.x, current.y);
    const arriving = backwards === undefined ? current.arriving : backwards + (backwards > 0 ? -Math.PI : Math.PI);
    this.current = { x, y, arriving };
    if (!continues) this.vertices.push(this.current);
  }

  close(): void {
    const { start } = this;
    this.lineTo(start.x, start.y);
    this.current.leaving = start.leaving;
    start.arriving = this.current.arriving;
  }
}
