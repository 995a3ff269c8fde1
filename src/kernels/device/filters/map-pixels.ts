// The kernel at both ends of every filter: it reads a tiled source, applies one operation, and writes the target's
// channels in its format. A work item is a band of rows.
import { streamCopy, streamLoad, streamOutput, streamStore } from '../../../gpgpu-sim/device/streams';
import { PixelOperation } from '../../shared/filters';
import { Tiling } from '../../shared/modes';
import { FormatTrait } from '../../shared/pixels';
import { Displacement, Encoding, Lighting, Noise, PixelMap, PlaneRows } from '../layouts/filters';
import { ALPHA, BLUE, GREEN, RED } from '../pixels/channels';
import { quadAt } from '../pixels/quad';
import { addressOf, bytesOf } from '../records';
import { fillVectors, splatLane } from '../vectors';
import { applyMatrix, combineArithmetically, keepChannels, lookUp, lookUpSingle, stageWithBias } from './colour';
import { fetchDisplaced } from './displace';
import { bytesPerPixel, recodeRun } from './encodings';
import { shine, stageSurface } from './lighting';
import { stageTurbulence } from './turbulence';

/** The records that follow the `PixelMap`. A plane takes two. */
enum Record {
  Source = 0,
  Second = 2,
  Target = 4,
  Operands = 6,
  Result,
  Masked,
  End,
}

/** Stands for the address of source pixels that are the fill colour. */
const FILLED: usize = 0;

function encodingOf(job: PixelMap, record: Record): Encoding {
  return changetype<Encoding>(addressOf(job) + bytesOf<PixelMap>() + record * bytesOf<Encoding>());
}

function rowsOf(job: PixelMap, plane: Record): PlaneRows {
  return changetype<PlaneRows>(encodingOf(job, plane + 1));
}

function pixelAt(job: PixelMap, plane: Record, x: i32, y: i32): usize {
  return rowsOf(job, plane).start + y * rowsOf(job, plane).stride + x * bytesPerPixel(encodingOf(job, plane).storage);
}

function loadRun(job: PixelMap, plane: Record, x: i32, y: i32, count: i32): usize {
  const bytes = <usize>count * bytesPerPixel(encodingOf(job, plane).storage);
  return streamLoad(addressOf(job) + job.input, pixelAt(job, plane, x, y), bytes);
}

function tiledIndex(index: i32, side: i32, tiling: Tiling): i32 {
  if (<u32>index < <u32>side) return index;
  if (tiling == Tiling.Pad) return index < 0 ? 0 : side - 1;
  const period = tiling == Tiling.Repeat ? side : 2 * side;
  const phase = index < 0 ? period - 1 - (~index % period) : index % period;
  return phase < side ? phase : period - 1 - phase;
}

/** The pixels that stand for a run beside the source, gathered in the spare buffer. */
function gatherRun(job: PixelMap, x: i32, y: i32, count: i32): usize {
  const gathered = addressOf(job) + job.spare;
  const bytes = bytesPerPixel(encodingOf(job, Record.Source).storage);
  const width = rowsOf(job, Record.Source).width;
  for (let i = 0; i < count; i++) {
    const pixel = loadRun(job, Record.Source, tiledIndex(x + i, width, job.tiling), y, 1);
    v128.store(gathered + i * bytes, v128.load(pixel));
  }
  return gathered;
}

/** @outOfLine */
function stageResult(job: PixelMap, source: usize, x: i32, y: i32, count: i32): void {
  const stage = addressOf(job) + job.stage;
  const spare = addressOf(job) + job.spare;
  const operation = job.operation;
  const table = job.table;
  if (operation == PixelOperation.Turbulence) {
    stageTurbulence(stage, x, y, count, changetype<Noise>(table));
  } else if (operation == PixelOperation.DiffuseLight || operation == PixelOperation.SpecularLight) {
    stageSurface(stage, spare, x, y, count, rowsOf(job, Record.Source), changetype<Lighting>(table));
    shine(stage, x, y, count, changetype<Lighting>(table), operation == PixelOperation.SpecularLight);
  } else if (operation == PixelOperation.Bias) {
    stageWithBias(stage, source, count, load<f32>(table));
  } else {
    recodeRun(stage, encodingOf(job, Record.Operands), source, encodingOf(job, Record.Source), count);
  }

  const second = encodingOf(job, Record.Second);
  if (operation == PixelOperation.ColourMatrix) {
    applyMatrix(stage, count, table);
  } else if (operation == PixelOperation.Arithmetic) {
    recodeRun(spare, encodingOf(job, Record.Operands), loadRun(job, Record.Second, x, y, count), second, count);
    combineArithmetically(stage, spare, count, table);
  } else if (operation == PixelOperation.Displace) {
    fetchDisplaced(spare, stage, x, y, count, rowsOf(job, Record.Second), changetype<Displacement>(table));
    recodeRun(stage, encodingOf(job, Record.Result), spare, second, count);
  }
}

/** Section 12.2: channels are exchanged as straight colours in the target's space. */
function mergeWithTarget(job: PixelMap, x: i32, y: i32, count: i32): void {
  const stage = addressOf(job) + job.stage;
  const spare = addressOf(job) + job.spare;
  const masked = encodingOf(job, Record.Masked);
  recodeRun(stage, masked, stage, encodingOf(job, Record.Result), count);
  recodeRun(spare, masked, loadRun(job, Record.Target, x, y, count), encodingOf(job, Record.Target), count);
  keepChannels(stage, spare, count, job.keptChannels);
}

/** The prologue has left a vector of the fill colour, as the target holds it, in place of the floats. */
function fillRun(job: PixelMap, output: usize, count: i32): void {
  fillVectors(
    output,
    output + count * bytesPerPixel(encodingOf(job, Record.Target).storage),
    v128.load(addressOf(job)),
  );
}

/** @outOfLine */
function makeRun(job: PixelMap, output: usize, source: usize, x: i32, y: i32, count: i32): void {
  const target = encodingOf(job, Record.Target);
  const masks = job.keptChannels != 0;
  if (job.operation == PixelOperation.Lookup || job.operation == PixelOperation.LookupSingle) {
    if (job.operation == PixelOperation.Lookup) lookUp(output, source, count, job.table);
    else lookUpSingle(output, source, count, job.table);
    // A table may give more colour than alpha, which recoding clamps.
    if (target.traits & FormatTrait.Premultiplied) recodeRun(output, target, output, target, count);
  } else if (job.operation == PixelOperation.None && !masks) {
    if (source == FILLED) fillRun(job, output, count);
    else recodeRun(output, target, source, encodingOf(job, Record.Source), count);
  } else {
    stageResult(job, source, x, y, count);
    if (masks) mergeWithTarget(job, x, y, count);
    recodeRun(
      output,
      target,
      addressOf(job) + job.stage,
      encodingOf(job, masks ? Record.Masked : Record.Result),
      count,
    );
  }
}

function writeRun(job: PixelMap, source: usize, x: i32, y: i32, count: i32): void {
  const buffer = addressOf(job) + job.output;
  const target = pixelAt(job, Record.Target, x, y);
  const bytes = <usize>count * bytesPerPixel(encodingOf(job, Record.Target).storage);
  const output = streamOutput(buffer, target);
  // Less than a group would overrun the target, so it takes a detour through the LMB.
  const written = count & 3 ? addressOf(job) + job.stage : output;
  makeRun(job, written, source, x, y, count);
  if (written != output) for (let at: usize = 0; at < bytes; at += 4) store<u32>(output + at, load<u32>(written + at));
  streamStore(target, buffer, bytes);
}

function mapRow(job: PixelMap, y: i32): void {
  const source = rowsOf(job, Record.Source);
  const width = rowsOf(job, Record.Target).width;
  const fills = job.tiling == Tiling.Fill;
  const generates = job.operation >= <u32>PixelOperation.Turbulence;
  const rowFilled = generates || (fills && <u32>(job.y + y) >= <u32>source.height);
  const row = rowFilled ? 0 : tiledIndex(job.y + y, source.height, job.tiling);
  for (let x = 0, count = 0; x < width; x += count) {
    // A run is all to the left of the source, all within it, or all to its right.
    const column = job.x + x;
    const untilEdge = rowFilled || column >= source.width ? width : column < 0 ? -column : source.width - column;
    count = min(min(untilEdge, width - x), job.runLength);
    if (count > 4) count &= ~3;
    let pixels = FILLED;
    if (!rowFilled && <u32>column < <u32>source.width) pixels = loadRun(job, Record.Source, column, row, count);
    else if (!rowFilled && !fills) pixels = gatherRun(job, column, row, count);
    writeRun(job, pixels, x, y, count);
  }
}

export function mapPixelsPrologue(args: usize, lmb: usize): void {
  streamCopy(lmb, args, bytesOf<PixelMap>() + Record.End * bytesOf<Encoding>());
  const job = changetype<PixelMap>(lmb);
  const stage = lmb + job.stage;
  const fill = v128.load(lmb);
  quadAt(stage).set(splatLane(fill, RED), splatLane(fill, GREEN), splatLane(fill, BLUE), splatLane(fill, ALPHA));
  recodeRun(stage, encodingOf(job, Record.Target), stage, encodingOf(job, Record.Operands), 4);
  v128.store(lmb, v128.load(stage));
}

export function mapPixels(_args: usize, lmb: usize, item: u32): void {
  const job = changetype<PixelMap>(lmb);
  const end = min<i32>(rowsOf(job, Record.Target).height, (item + 1) * job.rowsPerItem);
  for (let y = <i32>(item * job.rowsPerItem); y < end; y++) mapRow(job, y);
}
