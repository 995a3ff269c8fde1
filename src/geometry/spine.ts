/** The centre line of one subpath or dash: vertices that know their true tangents, and the links between them. */
import { grownPoints } from './capacity.js';
import { Pen } from './pen.js';

/** How the pen gets from one vertex to the next. */
export const Link = {
  /** Along a line of the path. */
  Straight: 0,
  /** Along a chord of a curve, turning a little as it goes. */
  Sweep: 1,
  /** On the spot, by any angle. */
  Pivot: 2,
} as const;
export type Link = (typeof Link)[keyof typeof Link];

// One vertex: where it is, the unit tangents that arrive and leave (a join lies between), and the link that leaves.
export const X = 0,
  Y = 1,
  ARRIVE = 2,
  LEAVE = 4,
  LINK = 6,
  STRIDE = 7;

/** A kink whose tangents have a lower cosine is taken for a cusp, unless it is a hook at the end of its curve. */
const CUSP_COS = -0.85;

export class Spine {
  vertices: Float64Array = new Float64Array(64 * STRIDE);
  count = 0;

  private readonly turned = new Pen();
  private readonly corner = new Pen();
  private readonly nextCorner = new Pen();

  /** Adds a link. `from` is where the last one ended, with the tangent that leaves there. */
  add(from: Pen, to: Pen, link: Link): void {
    if (this.count === 0) this.push(from);
    const last = (this.count - 1) * STRIDE;
    this.vertices[last + LEAVE] = from.tx;
    this.vertices[last + LEAVE + 1] = from.ty;
    this.vertices[last + LINK] = link;
    this.push(to);
  }

  /**
   * Crosses a kink in a curve: turns on the spot to face its far side, steps over, and turns again.
   * Turns whose cosine is above `slightCos` are made during the step.
   */
  addKink(from: Pen, to: Pen, slightCos: number, midCurve: boolean): void {
    const { corner, nextCorner } = this;
    corner.copy(from);
    if (midCurve && from.tx * to.tx + from.ty * to.ty < CUSP_COS) {
      // Through a cusp the pen turns by half a circle or a little more, so the shorter way round would leave a notch.
      corner.turnAbout();
      this.add(from, corner, Link.Pivot);
      from = this.turned;
      from.copy(corner);
    }
    corner.aim(to.x - from.x, to.y - from.y);
    nextCorner.copy(corner);
    nextCorner.moveTo(to.x, to.y);
    const turnsFirst = from.tx * corner.tx + from.ty * corner.ty < slightCos;
    const turnsLast = to.tx * corner.tx + to.ty * corner.ty < slightCos;
    if (turnsFirst) this.add(from, corner, Link.Pivot);
    this.add(turnsFirst ? corner : from, turnsLast ? nextCorner : to, Link.Sweep);
    if (turnsLast) this.add(nextCorner, to, Link.Pivot);
  }

  /** Carries on along a spine that starts where this one ends. */
  append(spine: Spine): void {
    const joint = (this.count - 1) * STRIDE;
    const length = spine.count * STRIDE;
    while (this.vertices.length < joint + length) this.vertices = grownPoints(this.vertices, STRIDE);
    for (let i = LEAVE; i < length; i++) this.vertices[joint + i] = spine.vertices[i];
    this.count += spine.count - 1;
  }

  /** Merges the last vertex, which repeats the first, into it. */
  close(): void {
    const last = --this.count * STRIDE;
    this.vertices[ARRIVE] = this.vertices[last + ARRIVE];
    this.vertices[ARRIVE + 1] = this.vertices[last + ARRIVE + 1];
  }

  private push(pen: Pen): void {
    const at = this.count * STRIDE;
    if (at === this.vertices.length) this.vertices = grownPoints(this.vertices, STRIDE);
    const { vertices } = this;
    vertices[at + X] = pen.x;
    vertices[at + Y] = pen.y;
    vertices[at + ARRIVE] = vertices[at + LEAVE] = pen.tx;
    vertices[at + ARRIVE + 1] = vertices[at + LEAVE + 1] = pen.ty;
    this.count++;
  }
}
