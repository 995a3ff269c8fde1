// Writes a draw's records. In JavaScript, the checks on each load and store would cost more than this whole call.
import { EdgeRun } from '../../kernels/device/layouts/edges';
import { Draw } from '../../kernels/device/layouts/tile';
import { addressOf, bytesOf } from '../../kernels/device/records';
import { Pipeline, UNPLACED } from '../../kernels/shared/tiles';
import { MAX_BINNED_EDGES } from '../shared/batches';
import { ShapeRecord, Tally } from './layouts/records';
import { bucketOf } from './scale-bucket';

const FULL_ALPHA: u32 = 255 << 24;

/** Writes a run of the next draw's edges. `edges` may have `UNPLACED` added. */
export function recordRun(
  tally: Tally,
  sx: f32,
  shy: f32,
  shx: f32,
  sy: f32,
  tx: f32,
  ty: f32,
  points: usize,
  edges: i32,
): void {
  const run = changetype<EdgeRun>(tally.nextRun);
  v128.store(addressOf(run), f32x4(sx, shy, shx, sy));
  run.tx = tx;
  run.ty = ty;
  run.points = points;
  run.edgeCount = <u16>edges;
  run.draw = <u16>tally.drawCount;
  tally.nextRun = addressOf(run) + bytesOf<EdgeRun>();
  tally.spareRuns--;
  tally.spareEdges -= edges & ~UNPLACED;
}

export function latestDraw(tally: Tally): Draw {
  return changetype<Draw>(tally.draws + (tally.drawCount - 1) * bytesOf<Draw>());
}

/** The solid pipeline takes alpha as the weight. */
function setColour(draw: Draw, colour: u32): void {
  draw.colour = colour | FULL_ALPHA;
  draw.opacity = <u16>(16 * (colour >> 24));
}

export function colourDraw(tally: Tally, colour: u32): void {
  setColour(latestDraw(tally), colour);
}

/** Follows a draw's runs, and writes it as one of a solid, straight colour. */
export function finishDraw(tally: Tally, binnedEdges: f64, flags: u32, colour: u32): void {
  tally.binnedEdges += binnedEdges;
  tally.drawCount++;
  const draw = latestDraw(tally);
  setColour(draw, colour);
  draw.pipeline = <u8>Pipeline.Solid;
  draw.flags = <u8>flags;
}

function fitsOpenItem(tally: Tally, edges: i32, binnedEdges: f64): bool {
  return edges < tally.spareEdges && tally.spareRuns > 0 && tally.binnedEdges + binnedEdges <= MAX_BINNED_EDGES;
}

/** Adds a transparent draw of one run; or else returns false, if it does not fit the open work item. */
export function addPlaced(
  tally: Tally,
  sx: f32,
  shy: f32,
  shx: f32,
  sy: f32,
  tx: f32,
  ty: f32,
  points: usize,
  edges: i32,
  binnedEdges: f64,
  flags: u32,
): bool {
  if (!fitsOpenItem(tally, edges, binnedEdges)) return false;
  recordRun(tally, sx, shy, shx, sy, tx, ty, points, edges);
  finishDraw(tally, binnedEdges, flags, 0);
  return true;
}

/** As `addPlaced`, but in a colour. It also returns false if the shape is for another scale, or may leave the guard band. */
export function addUnplaced(
  tally: Tally,
  sx: f32,
  shy: f32,
  shx: f32,
  sy: f32,
  tx: f32,
  ty: f32,
  tolerance: f64,
  shape: ShapeRecord,
  flags: u32,
  colour: u32,
): bool {
  const edges = shape.edgeCount;
  const binnedEdges = shape.binnedEdges;
  if (tolerance != shape.tolerance || bucketOf(sx, shy, shx, sy, tolerance) != shape.bucket) return false;
  const isNear = max(abs(tx), abs(ty)) + shape.reach < tally.unplacedReach;
  if (!isNear || !fitsOpenItem(tally, edges, binnedEdges)) return false;
  tally.hasUnplaced = true;
  recordRun(tally, sx, shy, shx, sy, tx, ty, shape.points, edges | UNPLACED);
  finishDraw(tally, binnedEdges, flags | shape.flags, colour);
  return true;
}
