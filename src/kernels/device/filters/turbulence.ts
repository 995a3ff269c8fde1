// Perlin noise, as SVG's feTurbulence defines it. A vector is the four channels of one pixel.
import { LATTICE_SIDE } from '../../shared/filters';
import { Noise } from '../layouts/filters';
import { QUAD_BYTES } from '../pixels/quad';
import { addressOf, bytesOf } from '../records';
import { addProduct, fillVectors, transposeSquare, VECTOR, zeros } from '../vectors';
import { stageEnd } from './stage';

function eased(t: f32): f32 {
  return t * t * (3 - 2 * t);
}

function stitched(cell: i32, wrap: i32, period: i32, octave: u32): i32 {
  return cell >= wrap << octave ? cell - (period << octave) : cell;
}

function permuted(noise: Noise, index: i32): i32 {
  return load<u8>(addressOf(noise) + bytesOf<Noise>() + (index & (LATTICE_SIDE - 1)));
}

function gradientsAt(noise: Noise, index: i32): usize {
  return addressOf(noise) + bytesOf<Noise>() + LATTICE_SIDE + 2 * VECTOR * permuted(noise, index);
}

/** Only the low bits of a cell's number matter, however far away it is. */
function cellOf(floored: f64): i32 {
  return <i32>(<i64>floored);
}

function addOctave(sums: usize, x: i32, y: i32, count: i32, noise: Noise, octave: u32): void {
  const frequency = <f64>(1 << octave);
  const fractal = noise.fractal;
  const amplitude = <f32>((fractal ? 0.5 : 1) / frequency);
  const v = (noise.y + <f64>y * noise.stepY) * frequency;
  const lowRow = stitched(cellOf(floor(v)), noise.wrapY, noise.periodY, octave);
  const highRow = stitched(cellOf(floor(v)) + 1, noise.wrapY, noise.periodY, octave);
  const up = <f32>(v - floor(v));
  const lowWeight = f32x4.splat(amplitude * (1 - eased(up)));
  const highWeight = f32x4.splat(amplitude * eased(up));
  const lowLever = f32x4.mul(lowWeight, f32x4.splat(up));
  const highLever = f32x4.mul(highWeight, f32x4.splat(up - 1));
  const origin = noise.x * frequency;
  const step = noise.stepX * frequency;

  // Along a row, each side of a cell contributes a straight line, which is worked out on entering the cell.
  let cell = NaN;
  let leftSlope = zeros();
  let leftValue = zeros();
  let rightSlope = zeros();
  let rightValue = zeros();
  let column = <f64>x;
  for (const end = sums + VECTOR * count; sums < end; sums += VECTOR, column += 1) {
    const u = origin + column * step;
    if (floor(u) != cell) {
      cell = floor(u);
      const left = permuted(noise, stitched(cellOf(cell), noise.wrapX, noise.periodX, octave));
      const right = permuted(noise, stitched(cellOf(cell) + 1, noise.wrapX, noise.periodX, octave));
      let low = gradientsAt(noise, left + lowRow);
      let high = gradientsAt(noise, left + highRow);
      leftSlope = addProduct(f32x4.mul(v128.load(low), lowWeight), v128.load(high), highWeight);
      leftValue = addProduct(f32x4.mul(v128.load(low, 16), lowLever), v128.load(high, 16), highLever);
      low = gradientsAt(noise, right + lowRow);
      high = gradientsAt(noise, right + highRow);
      rightSlope = addProduct(f32x4.mul(v128.load(low), lowWeight), v128.load(high), highWeight);
      rightValue = addProduct(f32x4.mul(v128.load(low, 16), lowLever), v128.load(high, 16), highLever);
      rightValue = f32x4.sub(rightValue, rightSlope);
    }
    const across = <f32>(u - cell);
    const fromLeft = addProduct(leftValue, leftSlope, f32x4.splat(across));
    const fromRight = addProduct(rightValue, rightSlope, f32x4.splat(across));
    const value = addProduct(fromLeft, f32x4.sub(fromRight, fromLeft), f32x4.splat(eased(across)));
    v128.store(sums, f32x4.add(v128.load(sums), fractal ? value : f32x4.abs(value)));
  }
}

/** @outOfLine */
export function stageTurbulence(stage: usize, x: i32, y: i32, count: i32, noise: Noise): void {
  const end = stageEnd(stage, count);
  fillVectors(stage, end, f32x4.splat(noise.fractal ? 0.5 : 0));
  for (let octave: u32 = 0; octave < noise.octaves; octave++) addOctave(stage, x, y, count, noise, octave);
  for (; stage < end; stage += QUAD_BYTES) transposeSquare(stage, VECTOR, stage, VECTOR);
}
