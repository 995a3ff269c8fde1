// The turbulence kernel's table. SVG fixes the random numbers and the order in which they are drawn.
import { Noise } from '../../kernels/generated/layouts.js';
import { LATTICE_SIDE } from '../../kernels/shared/filters.js';
import type { NoiseAxis, Turbulence } from './filter.js';
import type { Passes } from './passes.js';

/** Park and Miller's generator. Its products fit a double. */
const MODULUS = 2 ** 31 - 1;
const MULTIPLIER = 16_807;
const CHANNELS = 4;
const GRADIENT_FLOATS = 2 * CHANNELS;
/** All later octaves together add less than a level in 255. */
const MOST_OCTAVES = 10;

function randomNumbers(seed: number): () => number {
  let state = seed <= 0 ? (-seed % (MODULUS - 1)) + 1 : Math.min(seed, MODULUS - 1);
  return () => {
    // A remainder of doubles is a slow library call.
    const product = state * MULTIPLIER;
    return (state = (product - Math.floor(product / MODULUS) * MODULUS) | 0);
  };
}

function drawLattice(permutation: Uint8Array, gradients: Float32Array, seed: number): void {
  const random = randomNumbers(seed);
  for (let channel = 0; channel < CHANNELS; channel++) {
    for (let i = 0; i < LATTICE_SIDE; i++) {
      const x = (random() % (2 * LATTICE_SIDE)) - LATTICE_SIDE;
      const y = (random() % (2 * LATTICE_SIDE)) - LATTICE_SIDE;
      const length = Math.sqrt(x * x + y * y) || 1;
      gradients[i * GRADIENT_FLOATS + channel] = x / length;
      gradients[i * GRADIENT_FLOATS + CHANNELS + channel] = y / length;
      permutation[i] = i;
    }
  }
  for (let i = LATTICE_SIDE - 1; i > 0; i--) {
    const other = random() % LATTICE_SIDE;
    [permutation[i], permutation[other]] = [permutation[other], permutation[i]];
  }
}

/** An axis in lattice cells. A tile moves the frequency to the nearest, by ratio, that fits it whole cells. */
function inCells(axis: NoiseAxis): [origin: number, step: number, wrap: number, period: number] {
  const { origin, step, tileStart, tileLength } = axis;
  const cells = axis.frequency * tileLength;
  const period = cells * cells < Math.floor(cells) * Math.ceil(cells) ? Math.floor(cells) : Math.ceil(cells);
  const frequency = period === 0 ? axis.frequency : period / tileLength;
  return [origin * frequency, step * frequency, Math.floor(tileStart * frequency) + period, period];
}

export function noiseTable(passes: Passes, { x, y, octaves, seed, fractal }: Turbulence): number {
  const { memory } = passes;
  const noise = new Noise(memory, passes.table(Noise.BYTES + LATTICE_SIDE * (1 + 4 * GRADIENT_FLOATS)));
  [noise.x, noise.stepX, noise.wrapX, noise.periodX] = inCells(x);
  [noise.y, noise.stepY, noise.wrapY, noise.periodY] = inCells(y);
  noise.octaves = Math.min(octaves, MOST_OCTAVES);
  noise.fractal = Number(fractal);
  const lattice = noise.address + Noise.BYTES;
  drawLattice(memory.u8.subarray(lattice), memory.f32.subarray((lattice + LATTICE_SIDE) / 4), seed);
  return noise.address;
}
