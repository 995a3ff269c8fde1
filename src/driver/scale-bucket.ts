import type { Matrix } from '../geometry/matrix.js';
import type { DrawState } from './draw-state.js';

const BUCKETS_PER_OCTAVE = 4;

/** The most that a matrix stretches any direction, squared. */
function largestScaleSquared({ sx, shy, shx, sy }: Matrix): number {
  const alongX = sx * sx + shy * shy;
  const alongY = shx * shx + sy * sy;
  const skew = sx * shx + shy * sy;
  const difference = (alongX - alongY) / 2;
  return (alongX + alongY) / 2 + Math.sqrt(difference * difference + skew * skew);
}

/**
 * Scales that are close share one tessellation. Its tolerance comes from their bucket, not from any one of them, so a
 * picture does not depend on what was drawn before it.
 */
export class ScaleBucket {
  /** In path units, for the bucket last chosen. */
  tolerance = 1;
  private index = 0;
  /** Its range of (scale / tolerance)^2, so that most draws need no logarithm. */
  private from = Infinity;
  private to = 0;

  choose({ pathToSurface, tolerance }: DrawState): number {
    const scale = largestScaleSquared(pathToSurface);
    const unit = tolerance * tolerance;
    if (!(scale > this.from * unit && scale < this.to * unit)) this.moveTo(scale / unit);
    return this.index;
  }

  private moveTo(fineness: number): void {
    this.index = Math.ceil((BUCKETS_PER_OCTAVE / 2) * Math.log2(fineness)) | 0;
    this.tolerance = 2 ** (-this.index / BUCKETS_PER_OCTAVE);
    // A hair narrower than the bucket, so that the shortcut never disagrees with the logarithm.
    this.to = (1 - 1e-9) / (this.tolerance * this.tolerance);
    this.from = this.to * 4 ** (-1 / BUCKETS_PER_OCTAVE) * (1 + 2e-9);
  }
}
