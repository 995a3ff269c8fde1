// The centre line of one subpath or dash: vertices that know their true tangents, and the links between them.
import { addressOf, Buffer, offsetBy } from '../buffer';
import { Pen } from '../curves/pen';
import { dot, lengthOf, minus, negated, normalised, Point, same } from '../points';

/** How the pen gets from one vertex to the next. */
export enum Link {
  /** Along a line of the path. */
  Straight,
  /** Along a chord of a curve, turning a little as it goes. */
  Sweep,
  /** On the spot, by any angle. */
  Pivot,
}

export const VERTEX_BYTES: isize = 80;

@unmanaged
export class Vertex {
  at: Point;
  /** Unit tangents. A join lies between them. */
  arriving: Point;
  leaving: Point;
  /** To the tip of its miter on the right. */
  toTip: Point;
  /** To the next vertex. */
  link: Link;
  /** Whether each side needs only that tip, or its mirror image, on the way to the next vertex. */
  isPlain: bool;

  get previous(): Vertex {
    return offsetBy<Vertex>(this, -VERTEX_BYTES);
  }

  get next(): Vertex {
    return offsetBy<Vertex>(this, VERTEX_BYTES);
  }

  get isSmooth(): bool {
    return same(this.arriving, this.leaving);
  }

  copy(vertex: Vertex): void {
    this.at = vertex.at;
    this.arriving = vertex.arriving;
    this.leaving = vertex.leaving;
    this.link = vertex.link;
  }
}

/** A kink whose tangents have a lower cosine is taken for a cusp, unless it is a hook at the end of its curve. */
const CUSP_COS = -0.85;

@unmanaged
export class Spine extends Buffer {
  get first(): Vertex {
    return changetype<Vertex>(this.start);
  }

  get last(): Vertex {
    return changetype<Vertex>(this.end - VERTEX_BYTES);
  }

  set last(vertex: Vertex) {
    this.end = addressOf(vertex.next);
  }

  /** Adds a link. `from` is where the last one ended. */
  add(from: Point, leaving: Point, to: Point, arriving: Point, link: Link): void {
    if (this.isEmpty) this.push(from, leaving);
    const previous = this.push(to, arriving).previous;
    previous.leaving = leaving;
    previous.link = link;
  }

  /** @outOfLine */
  addBetween(from: Pen, to: Pen, link: Link): void {
    this.add(from.at, from.tangent, to.at, to.tangent, link);
  }

  /**
   * Crosses a kink in a curve: turns on the spot to face its far side, steps over, and turns again.
   * Turns whose cosine is above `slightCos` are made during the step.
   * @outOfLine
   */
  addKink(from: Pen, to: Pen, slightCos: f64, midCurve: bool): void {
    let facing = from.tangent;
    if (midCurve && dot(facing, to.tangent) < CUSP_COS) {
      // Through a cusp the pen turns by half a circle or a little more, so the shorter way round would leave a notch.
      facing = negated(facing);
      this.add(from.at, from.tangent, from.at, facing, Link.Pivot);
    }
    const step = minus(to.at, from.at);
    const across = lengthOf(step) == 0 ? facing : normalised(step);
    const turnsFirst = dot(facing, across) < slightCos;
    const turnsLast = dot(to.tangent, across) < slightCos;
    if (turnsFirst) this.add(from.at, facing, from.at, across, Link.Pivot);
    this.add(from.at, turnsFirst ? across : facing, to.at, turnsLast ? across : to.tangent, Link.Sweep);
    if (turnsLast) this.add(to.at, across, to.at, to.tangent, Link.Pivot);
  }

  /** Carries on along a spine that starts where this one ends. */
  append(other: Spine): void {
    this.last.leaving = other.first.leaving;
    this.last.link = other.first.link;
    const added = other.bytes - VERTEX_BYTES;
    memory.copy(this.take(added), addressOf(other.first.next), added);
  }

  /** Merges the last vertex, which repeats the first, into it. */
  close(): void {
    this.first.arriving = this.last.arriving;
    this.last = this.last.previous;
  }

  private push(at: Point, tangent: Point): Vertex {
    const vertex = changetype<Vertex>(this.take(VERTEX_BYTES));
    vertex.at = at;
    vertex.arriving = tangent;
    vertex.leaving = tangent;
    return vertex;
  }
}

export const spine = changetype<Spine>(memory.data(offsetof<Spine>(), 16));
