// Scales that are close share one tessellation. Its tolerance comes from their bucket, not from any one of them, so a
// picture does not depend on what was drawn before it.
import type { Matrix } from '../../geometry/matrix.js';
import type { DrawState } from '../draw-state.js';

const QUARTER_OCTAVES = [0, 1, 2, 3].map((quarters) => 2 ** (quarters / 4));

/** Every draw needs a logarithm, and every new shape a power. Reaching into a number's exponent is far quicker. */
const double = new DataView(new ArrayBuffer(8));
const EXPONENT_BIAS = 1023;
/** Of a singular matrix, which draws nothing, and so has no shapes. */
const NO_BUCKET = -2 * EXPONENT_BIAS;
const JUST_UNDER_ONE = 1 - Number.EPSILON / 2;

/** The most that a matrix stretches any direction, squared. */
function largestScaleSquared({ sx, shy, shx, sy }: Matrix): number {
  const alongX = sx * sx + shy * shy;
  const alongY = shx * shx + sy * sy;
  const skew = sx * shx + shy * sy;
  const difference = (alongX - alongY) / 2;
  return (alongX + alongY) / 2 + Math.sqrt(difference * difference + skew * skew);
}

/** log2(scale / tolerance) in quarters, rounded up. That is the exponent of the ratio's fourth power. */
function bucketOf({ pathToSurface, tolerance }: DrawState): number {
  if (pathToSurface.isSingular) return NO_BUCKET;
  const fineness = largestScaleSquared(pathToSurface) / (tolerance * tolerance);
  double.setFloat64(0, fineness * fineness * JUST_UNDER_ONE, true);
  return (double.getUint16(6, true) >> 4) - EXPONENT_BIAS + 1;
}

/** Most draws differ from the one before only in where they are, and so share its bucket. */
export class LatestBucket {
  private sx = NaN;
  private shy = NaN;
  private shx = NaN;
  private sy = NaN;
  private tolerance = NaN;
  private bucket = 0;

  of(state: DrawState): number {
    const { sx, shy, shx, sy } = state.pathToSurface;
    const isSame = sx === this.sx && shy === this.shy && shx === this.shx && sy === this.sy;
    return isSame && state.tolerance === this.tolerance ? this.bucket : this.moveTo(state);
  }

  private moveTo(state: DrawState): number {
    ({ sx: this.sx, shy: this.shy, shx: this.shx, sy: this.sy } = state.pathToSurface);
    this.tolerance = state.tolerance;
    return (this.bucket = bucketOf(state));
  }
}

/** In path units. */
export function toleranceOf(bucket: number): number {
  double.setFloat64(0, QUARTER_OCTAVES[-bucket & 3], true);
  double.setUint16(6, double.getUint16(6, true) + ((-bucket >> 2) << 4), true);
  return double.getFloat64(0, true);
}
