// Gaussian blur. A narrow one is a plain separable convolution. A wide one leaves no fine detail, so it is done on a
// shrunken copy, and costs no more a pixel however wide it is.
import { Combining, Storage } from '../../kernels/shared/filters.js';
import { Tiling } from '../../kernels/shared/modes.js';
import type { Passes, Stencil } from './passes.js';
import { padded, partOfTarget, type Plane, type Source, type Target, unmasked } from './plane.js';
import { applyChain, type Chain, gridStencil } from './stencils.js';

/** In shrunken pixels. With about this much blur left, even a hard edge comes out within two levels in 255. */
const SHRUNKEN_DEVIATION = 2.5;
/** Each pixel of a box adds a rounding error. */
const LARGEST_FACTOR = 32;
/** The tails beyond this many deviations weigh under a level in 255. */
const REACH = 2.9;

/** How one axis is blurred: shrunk by a box, convolved, and interpolated back. */
class Axis {
  readonly factor: number;
  readonly radius: number;
  readonly weights: number[] = [];

  constructor(deviation: number) {
    const factor = Math.min(Math.max(Math.floor((deviation + 1) / SHRUNKEN_DEVIATION), 1), LARGEST_FACTOR);
    // The box and the interpolation blur too: by the variances (k² - 1) / 12 and about k² / 4.
    const variance = factor === 1 ? deviation ** 2 : (deviation ** 2 + 1 / 12) / factor ** 2 - 1 / 3;
    this.factor = factor;
    this.radius = Math.round(REACH * Math.sqrt(variance));
    let sum = 0;
    for (let i = -this.radius; i <= this.radius; i++) {
      const weight = i === 0 ? 1 : Math.exp((-i * i) / (2 * variance));
      this.weights.push(weight);
      sum += weight;
    }
    this.weights = this.weights.map((weight) => weight / sum);
  }

  /** Shrunken pixels to keep on each side. One is enough where all those beyond it are the same. */
  margin(tiling: Tiling): number {
    return tiling === Tiling.Fill || tiling === Tiling.Pad ? 1 : this.radius + 1;
  }

  shrunk(length: number): number {
    return Math.ceil(length / this.factor);
  }

  /** The mean of each `factor` pixels, as an even number of taps. */
  shrinking(vertical: boolean): Stencil {
    const { factor } = this;
    const offsets = Array.from({ length: vertical ? factor : factor + (factor % 2) }, (_, i) => i);
    const weights = offsets.map((i) => (i < factor ? 1 / factor : 0));
    return along(vertical, offsets, weights, factor, 1);
  }

  /**
   * A quadratic B-spline, in a plane that starts one shrunken pixel early. Straight lines would do for the eye, but
   * lighting shows their slopes as facets.
   */
  growing(vertical: boolean): Stencil {
    const { factor } = this;
    const offsets = [];
    const weights = [];
    for (let phase = 0; phase < factor; phase++) {
      const past = (phase + 0.5) / factor;
      const [before, after] = factor === 1 ? [0, 0] : [(1 - past) ** 2 / 2, past ** 2 / 2];
      // Across, taps come in pairs of neighbours.
      offsets.push(...(vertical ? [0, 1, 2] : [0, 1, 1, 2]));
      weights.push(before, 1 - before - after, ...(vertical ? [after] : [0, after]));
    }
    return along(vertical, offsets, weights, 1, factor);
  }
}

function along(vertical: boolean, offsets: number[], weights: number[], step: number, phases: number): Stencil {
  const none = offsets.map(() => 0);
  return { x: vertical ? none : offsets, y: vertical ? offsets : none, weights, step, phases };
}

/** Target pixel (0, 0) is source pixel (`startX`, `startY`). */
function gaussianChain(x: Axis, y: Axis, traits: number, startX: number, startY: number): Chain {
  const stencils = [gridStencil(y.weights, 1), gridStencil(x.weights, x.weights.length)];
  return {
    stencils: stencils.filter(({ weights }) => weights.length > 1),
    combining: Combining.FixedSum,
    traits,
    shiftX: x.radius - startX,
    shiftY: y.radius - startY,
  };
}

function shrink(passes: Passes, from: Source, x: Axis, y: Axis, traits: number): Plane {
  const marginX = x.margin(from.tiling);
  const marginY = y.margin(from.tiling);
  const { width, height } = from.plane;
  const small = passes.scratch(Storage.Fixed, traits, x.shrunk(width) + 2 * marginX, y.shrunk(height) + 2 * marginY);
  const tiles = passes.tiles(small, 0, 0, x.factor, y.factor);
  const full = passes.scratch(Storage.Fixed, traits, tiles[0].width * x.factor, tiles[0].height * y.factor);
  const flat = passes.scratch(Storage.Fixed, traits, full.width, tiles[0].height);
  const down = passes.taps(y.shrinking(true), Combining.FixedSum, full);
  const across = passes.taps(x.shrinking(false), Combining.FixedSum, flat);
  for (const tile of tiles) {
    const fullWidth = tile.width * x.factor;
    const part = full.cropped(fullWidth, tile.height * y.factor);
    passes.read(part, from, (tile.x - marginX) * x.factor, (tile.y - marginY) * y.factor);
    passes.combine(flat.cropped(fullWidth, tile.height), full, down);
    passes.resample(small.part(tile), flat, across);
  }
  return small;
}

/** `small` has a border of one pixel. */
function grow(passes: Passes, to: Target, small: Plane, x: Axis, y: Axis): void {
  const tiles = passes.tiles(small.cropped(small.width - 2, small.height - 2), 0, 1, x.factor, y.factor);
  const flat = passes.scratch(Storage.Fixed, small.traits, tiles[0].width * x.factor, tiles[0].height + 2);
  const full = passes.scratch(Storage.Fixed, small.traits, flat.width, tiles[0].height * y.factor);
  const across = passes.taps(x.growing(false), Combining.FixedSum, small);
  const up = passes.taps(y.growing(true), Combining.FixedSum, flat);
  for (const tile of tiles) {
    const left = tile.x * x.factor;
    const bottom = tile.y * y.factor;
    const width = Math.min(tile.width * x.factor, to.plane.width - left);
    const height = Math.min(tile.height * y.factor, to.plane.height - bottom);
    passes.resample(flat.cropped(width, tile.height + 2), small.part(tile), across);
    passes.combine(full.cropped(width, height), flat, up);
    passes.write(partOfTarget(to, { x: left, y: bottom, width, height }), full);
  }
}

export function blur(passes: Passes, to: Target, from: Source, deviations: readonly number[], traits: number): void {
  const x = new Axis(deviations[0]);
  const y = new Axis(deviations[1]);
  if (x.factor === 1 && y.factor === 1) {
    applyChain(passes, to, from, gaussianChain(x, y, traits, 0, 0));
    return;
  }
  const small = shrink(passes, from, x, y, traits);
  const blurred = passes.scratch(Storage.Fixed, traits, x.shrunk(to.plane.width) + 2, y.shrunk(to.plane.height) + 2);
  const chain = gaussianChain(x, y, traits, x.margin(from.tiling) - 1, y.margin(from.tiling) - 1);
  applyChain(passes, unmasked(blurred), padded(small), chain);
  grow(passes, to, blurred, x, y);
}
