/** Elliptical arcs: an outline's arc in, a run of cubics out (specification 8.4 and appendix A). */

/** A cubic over a radians of the unit circle strays by less than this times a⁶, up to a quarter turn. */
const CUBIC_ERROR = 1.9e-5;
/** More pieces than this would only chase rounding errors. */
const MAX_CUBICS = 256;
/** A flatter ellipse is taken as this flat, which keeps its solution finite and still looks like a line. */
const FLATTEST = 1e-30;
/** Rounding to float32 can leave a diameter this short, which would move the centre by the error's square root. */
const NEARLY_A_DIAMETER = 1 - 2 ** -22;

/** An arc, solved from whichever end sorts first, so that it has the same points in both directions. */
export class Arc {
  /** After `approximate`: a start point, then three points for each cubic. */
  readonly points = new Float64Array(2 + 6 * MAX_CUBICS);

  // The point at angle a is start + u (cos a - 1) + v sin a. Leaving out the centre keeps huge radii precise.
  startX = 0;
  startY = 0;
  ux = 0;
  uy = 0;
  vx = 0;
  vy = 0;
  sweep = 0;
  private endX = 0;
  private endY = 0;
  private reversed = false;

  /** At least the solved ellipse's longer radius. */
  get radius(): number {
    const { ux, uy, vx, vy } = this;
    return Math.sqrt(ux * ux + uy * uy + vx * vx + vy * vy);
  }

  /** Reads the start point at `coords[at]` and the arc after it. Gives false if the arc is drawn as a line. */
  solve(coords: Float64Array, at: number): boolean {
    const end = at + 7;
    this.reversed = coords[at] === coords[end] ? coords[at + 1] > coords[end + 1] : coords[at] > coords[end];
    const first = this.reversed ? end : at;
    const last = this.reversed ? at : end;
    this.startX = coords[first];
    this.startY = coords[first + 1];
    this.endX = coords[last];
    this.endY = coords[last + 1];
    if (coords[at + 2] === 0 || coords[at + 3] === 0) return false;

    const rh = Math.max(coords[at + 2], coords[at + 3] * FLATTEST);
    const rv = Math.max(coords[at + 3], coords[at + 2] * FLATTEST);
    const rotation = (coords[at + 4] % 360) * (Math.PI / 180);
    const cos = Math.cos(rotation),
      sin = Math.sin(rotation);
    const large = coords[at + 5] === 1;
    const turn = (coords[at + 6] === 1) === this.reversed ? -1 : 1;

    // Half of the chord, in the space where the ellipse is the unit circle.
    const dx = (this.endX - this.startX) / 2,
      dy = (this.endY - this.startY) / 2;
    const halfX = (cos * dx + sin * dy) / rh,
      halfY = (cos * dy - sin * dx) / rv;
    const half = Math.sqrt(halfX * halfX + halfY * halfY);
    if (half === 0 || half === Infinity) return false;

    // Radii too short to span the chord grow until they do.
    const growth = half > NEARLY_A_DIAMETER ? half : 1;
    const along = half / growth;
    const across = Math.sqrt(1 - along * along) * (large ? -turn : turn);
    const radialX = ((across * halfY - along * halfX) / half) * growth;
    const radialY = ((-across * halfX - along * halfY) / half) * growth;
    this.ux = cos * rh * radialX - sin * rv * radialY;
    this.uy = sin * rh * radialX + cos * rv * radialY;
    this.vx = turn * (-cos * rh * radialY - sin * rv * radialX);
    this.vy = turn * (cos * rv * radialX - sin * rh * radialY);
    this.sweep = large ? 2 * (Math.PI - Math.asin(along)) : 2 * Math.asin(along);
    return true;
  }

  /** Fills `points` with cubics within `tolerance` of the solved arc, in the path's direction, and counts them. */
  approximate(tolerance: number): number {
    const { startX, startY, ux, uy, vx, vy, sweep, radius, points } = this;
    const widest = Math.min(Math.PI / 2, (tolerance / (CUBIC_ERROR * radius)) ** (1 / 6));
    const count = Math.min(MAX_CUBICS, Math.ceil(sweep / widest));
    const handle = (4 / 3) * Math.tan(sweep / count / 4);
    const stride = this.reversed ? -2 : 2;

    for (let i = 0, at = this.reversed ? 6 * count : 0; i <= count; i++, at += 3 * stride) {
      const angle = (sweep * i) / count;
      const sin = Math.sin(angle);
      const drop = 2 * Math.sin(angle / 2) ** 2;
      const x = i === count ? this.endX : startX + (vx * sin - ux * drop);
      const y = i === count ? this.endY : startY + (vy * sin - uy * drop);
      const handleX = handle * (vx * (1 - drop) - ux * sin);
      const handleY = handle * (vy * (1 - drop) - uy * sin);
      points[at] = x;
      points[at + 1] = y;
      if (i > 0) {
        points[at - stride] = x - handleX;
        points[at - stride + 1] = y - handleY;
      }
      if (i < count) {
        points[at + stride] = x + handleX;
        points[at + stride + 1] = y + handleY;
      }
    }
    return count;
  }
}
