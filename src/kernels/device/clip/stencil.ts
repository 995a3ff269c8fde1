// Coverage through a stencil: cut to the scissor's rows, scaled by the mask, and passed on to the draw's own pipeline.
// Mask values come and go through the plot buffer, which is idle once a window is plotted.
import { streamLoad, streamOutput, streamStore } from '../../../gpgpu-sim/device/streams';
import { MASK_COLUMN_BYTES, MaskOperation } from '../../shared/masks';
import { BLOCK_COLUMNS, COLUMN_BYTES, Pipeline } from '../../shared/tiles';
import { Stencil } from '../layouts/clip';
import { Draw, Tile } from '../layouts/tile';
import { blendColumn, coverageOf, samplesOf } from '../paint/blend';
import { columnAt, expandColumns, roundColumns } from '../paint/colour-blocks';
import { paintCoverage, paintSpan } from '../paint/dispatch';
import { allSet, fillVectors, VECTOR, zeros } from '../vectors';
import { combine, valuesOfRows } from './mask-values';

/** What becomes of the weights. */
enum Sink {
  Colours,
  Coverage,
  Mask,
}

/** What a mask does to a block. */
enum Opening {
  Shut,
  Open,
  Mixed,
}

function maskAt(tile: Tile, mask: usize, column: u32): usize {
  const columnsBefore = (tile.strip - tile.firstStrip) * (tile.regionRight - tile.regionLeft);
  return mask + (columnsBefore + column - tile.regionLeft) * MASK_COLUMN_BYTES;
}

/** A word for each row: 255, or 0 where the scissor cuts it off. */
function rowLimits(stencil: Stencil): v128 {
  return i16x8.extend_low_i8x16_u(valuesOfRows(stencil.rows));
}

/** 16 x alpha x mask / 255: the opacity of a sample, exactly that of an unmasked draw where the mask is 255. */
function maskedOpacity(alphas: v128, mask: v128): v128 {
  return i16x8.shl(i16x8.shr_u(i16x8.add(i16x8.mul(alphas, mask), i16x8.splat(255)), 8), 4);
}

function weighColumns(tile: Tile, stencil: Stencil, from: u32, to: u32, stride: usize, sink: Sink, masked: bool): bool {
  const draw = stencil.painted;
  const colour = i32x4.splat(draw.colour);
  const limits = rowLimits(stencil);
  const alphas = sink == Sink.Colours ? v128.and(limits, i16x8.splat(draw.opacity >> 4)) : limits;
  const subtracts = draw.colour == 0;
  const bufferBytes = tile.plotBufferBytes / 2;
  const targetBuffer = tile.plotBuffer + bufferBytes;
  let samples = samplesOf(v128.load(tile.scratch));
  let coverage = tile.scratch;
  let colours = columnAt(tile, from);
  let painted = zeros();
  for (let column = from; column < to; column += <u32>bufferBytes / MASK_COLUMN_BYTES) {
    const bytes = min<usize>((to - column) * MASK_COLUMN_BYTES, bufferBytes);
    const mask = masked ? streamLoad(tile.plotBuffer, maskAt(tile, stencil.mask, column), bytes) : 0;
    const target = maskAt(tile, draw.shader, column);
    const input = sink == Sink.Mask ? streamLoad(targetBuffer, target, bytes) : 0;
    const output = streamOutput(targetBuffer, target);
    for (let at: usize = 0; at < bytes; at += MASK_COLUMN_BYTES, coverage += VECTOR, colours += COLUMN_BYTES) {
      if (stride != 0) samples = samplesOf(v128.load(coverage));
      const weights = i16x8.mul(
        samples,
        masked ? maskedOpacity(alphas, v128.load8x8_u(mask + at)) : i16x8.shl(alphas, 4),
      );
      if (sink == Sink.Colours) {
        blendColumn(colours, colour, weights);
      } else if (sink == Sink.Coverage) {
        v128.store(coverage, weights);
        painted = v128.or(painted, weights);
      } else {
        v128.store64_lane(output + at, drawnOnMask(v128.load64_zero(input + at), weights, subtracts), 0);
      }
    }
    if (sink == Sink.Mask) streamStore(target, targetBuffer, bytes);
  }
  return v128.any_true(painted);
}

function drawnOnMask(previous: v128, weights: v128, subtracts: bool): v128 {
  const values = i8x16.narrow_i16x8_u(i16x8.shr_u(i16x8.add(weights, i16x8.splat(128)), 8), zeros());
  return subtracts ? combine(MaskOperation.Subtract, previous, values) : combine(MaskOperation.Union, previous, values);
}

/** Returns whether a `Coverage` sink has anything to paint. */
function weigh(tile: Tile, stencil: Stencil, from: u32, to: u32, stride: usize, sink: Sink): bool {
  if (stencil.mask == 0) return weighColumns(tile, stencil, from, to, stride, sink, false);
  return weighColumns(tile, stencil, from, to, stride, sink, true);
}

/**
 * As `paintCoverage`.
 * @outOfLine
 */
export function paintStencilled(tile: Tile, stencil: Stencil, from: u32, to: u32, coverageStride: usize): void {
  const draw = stencil.painted;
  if (<Pipeline>draw.pipeline == Pipeline.Solid) {
    weigh(tile, stencil, from, to, coverageStride, Sink.Colours);
    roundColumns(tile, from, to);
  } else if (<Pipeline>draw.pipeline == Pipeline.Mask) {
    weigh(tile, stencil, from, to, coverageStride, Sink.Mask);
  } else if (weigh(tile, stencil, from, to, coverageStride, Sink.Coverage)) {
    paintCoverage(tile, draw, from, to, VECTOR);
  }
}

function paintMixedSpan(tile: Tile, stencil: Stencil, from: u32, to: u32, inside: v128): void {
  if (<Pipeline>stencil.painted.pipeline != Pipeline.Mask) expandColumns(tile, from, to);
  v128.store(tile.scratch, coverageOf(inside));
  paintStencilled(tile, stencil, from, to, 0);
}

/** Where every sample is inside, the mask's old values do not matter. */
function coverMask(tile: Tile, draw: Draw, from: u32, to: u32): void {
  const value: u64 = draw.colour == 0 ? 0 : -1;
  const end = maskAt(tile, draw.shader, to);
  for (let target = maskAt(tile, draw.shader, from); target < end; target += tile.plotBufferBytes) {
    const bytes = min(end - target, tile.plotBufferBytes);
    const output = streamOutput(tile.plotBuffer, target);
    store<u64>(output, value);
    fillVectors(output + (bytes & MASK_COLUMN_BYTES), output + bytes, i64x2.splat(value));
    streamStore(target, tile.plotBuffer, bytes);
  }
}

function paintOpenSpan(tile: Tile, stencil: Stencil, from: u32, to: u32, inside: v128): void {
  const draw = stencil.painted;
  if (<Pipeline>draw.pipeline != Pipeline.Mask) paintSpan(tile, draw, from, to, inside);
  else if (allSet(inside)) coverMask(tile, draw, from, to);
  else paintMixedSpan(tile, stencil, from, to, inside);
}

/** Of the block that starts at `column`. A part of a block is not worth looking at. */
function openingAt(tile: Tile, mask: usize, column: u32, to: u32): Opening {
  if (column % BLOCK_COLUMNS != 0 || column + BLOCK_COLUMNS > to) return Opening.Mixed;
  const block = streamLoad(tile.plotBuffer, mask + column * MASK_COLUMN_BYTES, BLOCK_COLUMNS * MASK_COLUMN_BYTES);
  const a = v128.load(block);
  const b = v128.load(block, VECTOR);
  const c = v128.load(block, 2 * VECTOR);
  const d = v128.load(block, 3 * VECTOR);
  if (allSet(v128.and(v128.and(a, b), v128.and(c, d)))) return Opening.Open;
  return v128.any_true(v128.or(v128.or(a, b), v128.or(c, d))) ? Opening.Mixed : Opening.Shut;
}

/**
 * As `paintSpan`. Most masks are shut or open nearly everywhere, and there the span costs nothing, or no more than usual.
 * @outOfLine
 */
export function paintStencilledSpan(tile: Tile, stencil: Stencil, from: u32, to: u32, inside: v128): void {
  const rows = valuesOfRows(stencil.rows);
  const samples = v128.and(inside, i16x8.extend_low_i8x16_s(rows));
  if (!v128.any_true(samples)) return;
  const masked = stencil.mask != 0;
  const mask = maskAt(tile, stencil.mask, 0);
  let next = masked ? openingAt(tile, mask, from, to) : Opening.Open;
  for (let start = from, end = masked ? from : to; start < to; start = end) {
    const opening = next;
    while (end < to && next == opening) {
      end = min((end + BLOCK_COLUMNS) & -BLOCK_COLUMNS, to);
      next = openingAt(tile, mask, end, to);
    }
    if (opening == Opening.Open) paintOpenSpan(tile, stencil, start, end, samples);
    else if (opening == Opening.Mixed) paintMixedSpan(tile, stencil, start, end, samples);
  }
}
