/** Tight bounds: an outline and a transform in, the smallest box around the transformed outline out. */
import { Arc } from './arc.js';
import { Box } from './box.js';
import { Cubic } from './cubic.js';
import type { Matrix } from './matrix.js';
import { type Outline, Verb, VERB_COORDS } from './outline.js';

const arc = new Arc();
const cubic = new Cubic();

/** The least and the greatest value that one transformed coordinate, `perX x + perY y + offset`, has taken. */
class Extent {
  min = Infinity;
  max = -Infinity;

  constructor(
    private readonly perX: number,
    private readonly perY: number,
    private readonly offset: number,
  ) {}

  includePoint(x: number, y: number): void {
    this.include(this.valueAt(x, y));
  }

  /** Includes the places between its ends where a cubic turns back. */
  includeCubic({ x0, y0, x1, y1, x2, y2, x3, y3 }: Cubic): void {
    const p1 = this.valueAt(x1, y1);
    const p2 = this.valueAt(x2, y2);
    if (Math.min(p1, p2) >= this.min && Math.max(p1, p2) <= this.max) return;

    // The derivative is 3 (a t² + 2 b t + c). This form of its roots stays precise as a or c vanishes.
    const p0 = this.valueAt(x0, y0);
    const c = p1 - p0;
    const b = p2 - p1 - c;
    const a = this.valueAt(x3, y3) - p0 - 3 * (p2 - p1);
    const q = -b - (b < 0 ? -1 : 1) * Math.sqrt(b * b - a * c);
    for (let root = 0; root < 2; root++) {
      const t = root === 0 ? q / a : c / q;
      if (t > 0 && t < 1) this.include(p0 + t * (3 * c + t * (3 * b + t * a)));
    }
  }

  /** Includes the places between its ends where a solved arc turns back, which are half a turn apart. */
  includeArc({ startX, startY, ux, uy, vx, vy, sweep }: Arc): void {
    const u = this.perX * ux + this.perY * uy;
    const v = this.perX * vx + this.perY * vy;
    for (let angle = (Math.atan2(v, u) + Math.PI) % Math.PI; angle < sweep; angle += Math.PI) {
      this.include(this.valueAt(startX, startY) + (v * Math.sin(angle) - 2 * u * Math.sin(angle / 2) ** 2));
    }
  }

  private valueAt(x: number, y: number): number {
    return this.perX * x + this.perY * y + this.offset;
  }

  private include(value: number): void {
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }
}

/** Points that are only moved to count. The box of an empty outline is empty. */
export function tightBounds({ verbs, verbCount, coords }: Outline, { sx, shy, shx, sy, tx, ty }: Matrix): Box {
  const x = new Extent(sx, shx, tx);
  const y = new Extent(shy, sy, ty);
  // The ends come first, so that most curves are found to lie within the box already.
  for (let i = 0, end = -2; i < verbCount; i++) {
    end += VERB_COORDS[verbs[i]];
    x.includePoint(coords[end], coords[end + 1]);
    y.includePoint(coords[end], coords[end + 1]);
  }
  for (let i = 0, at = -2; i < verbCount; at += VERB_COORDS[verbs[i++]]) {
    const verb = verbs[i];
    if (verb === Verb.Quad || verb === Verb.Cubic) {
      if (verb === Verb.Quad) cubic.setQuad(coords, at);
      else cubic.setCubic(coords, at);
      x.includeCubic(cubic);
      y.includeCubic(cubic);
    } else if (verb === Verb.Arc && arc.solve(coords, at)) {
      x.includeArc(arc);
      y.includeArc(arc);
    }
  }
  return new Box().set(x.min, y.min, x.max, y.max);
}
