// Operations that make each pixel from the same pixel of their sources.
import { ALPHA, BLUE, byteOf, GREEN, RED } from '../pixels/channels';
import { QUAD_BYTES, quadAt } from '../pixels/quad';
import { addProduct, splatLane, transposeSquare, VECTOR } from '../vectors';
import { stageEnd } from './stage';

/** Four tables of 256 bytes, one for each channel. */
export function lookUp(target: usize, source: usize, count: i32, tables: usize): void {
  for (const end = target + 4 * count; target < end; target += 4, source += 4) {
    const pixel = load<u32>(source);
    const red = <u32>load<u8>(tables + byteOf(pixel, RED));
    const green = <u32>load<u8>(tables + 256 + byteOf(pixel, GREEN));
    const blue = <u32>load<u8>(tables + 512 + byteOf(pixel, BLUE));
    const alpha = <u32>load<u8>(tables + 768 + byteOf(pixel, ALPHA));
    store<u32>(target, red | (green << 8) | (blue << 16) | (alpha << 24));
  }
}

/** A table of 256 stored pixels, and then the number of the channel that indexes it. */
export function lookUpSingle(target: usize, source: usize, count: i32, table: usize): void {
  source += load<u32>(table, 1024);
  for (const end = target + 4 * count; target < end; target += 4, source += 4) {
    store<u32>(target, load<u32>(table + 4 * <usize>load<u8>(source)));
  }
}

/**
 * The matrix is five columns of floats: those that red, green, blue and alpha multiply, and the constants.
 * @outOfLine
 */
export function applyMatrix(stage: usize, count: i32, matrix: usize): void {
  const ofRed = v128.load(matrix);
  const ofGreen = v128.load(matrix, 16);
  const ofBlue = v128.load(matrix, 32);
  const ofAlpha = v128.load(matrix, 48);
  const constants = v128.load(matrix, 64);
  for (const end = stageEnd(stage, count); stage < end; stage += QUAD_BYTES) {
    const red = quadAt(stage).red;
    const green = quadAt(stage).green;
    const blue = quadAt(stage).blue;
    const alpha = quadAt(stage).alpha;
    quadAt(stage).set(
      matrixRow(RED, red, green, blue, alpha, ofRed, ofGreen, ofBlue, ofAlpha, constants),
      matrixRow(GREEN, red, green, blue, alpha, ofRed, ofGreen, ofBlue, ofAlpha, constants),
      matrixRow(BLUE, red, green, blue, alpha, ofRed, ofGreen, ofBlue, ofAlpha, constants),
      matrixRow(ALPHA, red, green, blue, alpha, ofRed, ofGreen, ofBlue, ofAlpha, constants),
    );
  }
}

function matrixRow(
  row: i32,
  red: v128,
  green: v128,
  blue: v128,
  alpha: v128,
  ofRed: v128,
  ofGreen: v128,
  ofBlue: v128,
  ofAlpha: v128,
  constants: v128,
): v128 {
  const first = addProduct(
    addProduct(splatLane(constants, row), red, splatLane(ofRed, row)),
    green,
    splatLane(ofGreen, row),
  );
  return f32x4.add(first, addProduct(f32x4.mul(blue, splatLane(ofBlue, row)), alpha, splatLane(ofAlpha, row)));
}

/** Stages premultiplied `Storage.Floats` with a bias added to their alphas, and to their colours in proportion. */
export function stageWithBias(stage: usize, source: usize, count: i32, bias: f32): void {
  for (const end = stageEnd(stage, count); stage < end; stage += QUAD_BYTES, source += QUAD_BYTES) {
    transposeSquare(stage, VECTOR, source, VECTOR);
    const alpha = f32x4.add(quadAt(stage).alpha, f32x4.splat(bias));
    const extra = f32x4.mul(alpha, f32x4.splat(bias));
    const red = f32x4.add(quadAt(stage).red, extra);
    quadAt(stage).set(red, f32x4.add(quadAt(stage).green, extra), f32x4.add(quadAt(stage).blue, extra), alpha);
  }
}

/** `k1·a·b + (k2 + k5·αb)·a + (k3 + k6·αa)·b + k4` in every channel, for a on the stage and b in `others`. */
export function combineArithmetically(stage: usize, others: usize, count: i32, factors: usize): void {
  const k1 = v128.load32_splat(factors);
  const k2 = v128.load32_splat(factors, 4);
  const k3 = v128.load32_splat(factors, 8);
  const k4 = v128.load32_splat(factors, 12);
  const k5 = v128.load32_splat(factors, 16);
  const k6 = v128.load32_splat(factors, 20);
  for (const end = stageEnd(stage, count); stage < end; stage += QUAD_BYTES, others += QUAD_BYTES) {
    const alphaA = quadAt(stage).alpha;
    const alphaB = quadAt(others).alpha;
    const ofA = addProduct(k2, k5, alphaB);
    const ofB = addProduct(k3, k6, alphaA);
    quadAt(stage).set(
      bilinear(quadAt(stage).red, quadAt(others).red, k1, ofA, ofB, k4),
      bilinear(quadAt(stage).green, quadAt(others).green, k1, ofA, ofB, k4),
      bilinear(quadAt(stage).blue, quadAt(others).blue, k1, ofA, ofB, k4),
      bilinear(alphaA, alphaB, k1, ofA, ofB, k4),
    );
  }
}

function bilinear(a: v128, b: v128, ofBoth: v128, ofA: v128, ofB: v128, constant: v128): v128 {
  return addProduct(addProduct(constant, ofB, b), a, addProduct(ofA, ofBoth, b));
}

/** Takes the channels whose bits are set in `kept` from `others`. */
export function keepChannels(stage: usize, others: usize, count: i32, kept: u32): void {
  for (const end = stageEnd(stage, count); stage < end; stage += QUAD_BYTES, others += QUAD_BYTES) {
    for (let channel = RED; channel <= ALPHA; channel++) {
      if (kept & (1 << channel)) v128.store(stage + VECTOR * channel, v128.load(others + VECTOR * channel));
    }
  }
}
