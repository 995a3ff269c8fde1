// Scales that are close share one tessellation. Its tolerance comes from their bucket, not from any one of them, so a
// picture does not depend on what was drawn before it.
import { allSet } from '../../kernels/device/vectors';
import { LatestBucket } from './layouts/records';

const MANTISSA_BITS = 52;
const EXPONENT_BIAS = 1023;
/** Of a singular matrix, which draws nothing, and so has no shapes. */
const NO_BUCKET = -2 * EXPONENT_BIAS;
const JUST_UNDER_ONE: f64 = 1 - f64.EPSILON / 2;

const latest = changetype<LatestBucket>(memory.data(offsetof<LatestBucket>(), 16));

/** The most that a matrix stretches any direction, squared. */
function largestScaleSquared(sx: f64, shy: f64, shx: f64, sy: f64): f64 {
  const alongX = sx * sx + shy * shy;
  const alongY = shx * shx + sy * sy;
  const skew = sx * shx + shy * sy;
  const difference = (alongX - alongY) / 2;
  return (alongX + alongY) / 2 + sqrt(difference * difference + skew * skew);
}

/** log2(scale / tolerance) in quarters, rounded up. That is the exponent of the ratio's fourth power. */
function findBucket(sx: f64, shy: f64, shx: f64, sy: f64, tolerance: f64): i32 {
  if (sx * sy == shx * shy) return NO_BUCKET;
  const fineness = largestScaleSquared(sx, shy, shx, sy) / (tolerance * tolerance);
  return <i32>(reinterpret<u64>(fineness * fineness * JUST_UNDER_ONE) >> MANTISSA_BITS) - EXPONENT_BIAS + 1;
}

/** Most draws differ from the one before only in where they are, and so share its bucket. */
export function bucketOf(sx: f32, shy: f32, shx: f32, sy: f32, tolerance: f64): i32 {
  const linear = f32x4(sx, shy, shx, sy);
  if (!allSet(i32x4.eq(linear, latest.linear)) || tolerance != latest.tolerance) {
    latest.linear = linear;
    latest.tolerance = tolerance;
    latest.bucket = findBucket(sx, shy, shx, sy, tolerance);
  }
  return latest.bucket;
}

const QUARTER_OCTAVES = memory.data<f64>([1, 1.189207115002721, 1.4142135623730951, 1.681792830507429]);

/** In path units: 2^(-bucket / 4). */
export function toleranceOf(bucket: i32): f64 {
  const withinOctave = load<i64>(QUARTER_OCTAVES + 8 * (-bucket & 3));
  return reinterpret<f64>(withinOctave + ((<i64>(-bucket >> 2)) << MANTISSA_BITS));
}
