// Recording: a placed shape in; its draw, and a run of its edges in the open work item of binning, out.
import { EdgeRun } from '../../kernels/device/layouts/edges';
import { Draw } from '../../kernels/device/layouts/tile';
import { addressOf, bytesOf } from '../../kernels/device/records';
import { zeros } from '../../kernels/device/vectors';
import { DrawFlags, POINT_BYTES, STRIP_ROWS } from '../../kernels/shared/tiles';
import { MAX_BINNED_EDGES, Zone } from '../shared/recording';
import { OpenBatch, PlacementRecord, ShapeHeader } from './layouts/records';
import { alongAxes, folded, place } from './place';

export const PLACEMENT = memory.data(offsetof<PlacementRecord>(), 16);
export const SECOND_PLACEMENT = memory.data(offsetof<PlacementRecord>(), 16);

/** With a hundredth to spare for rounding. */
const STRIPS_PER_ROW: f64 = 1.01 / STRIP_ROWS;

/** A draw that is wider than this many pixels is likely to have columns without edges. */
const WIDE_PIXELS = 33;

/** For a shape that is made of what the placement's extent holds. */
export function describeShape(
  shape: ShapeHeader,
  placement: PlacementRecord,
  edges: u32,
  travelX: f64,
  travelY: f64,
): void {
  shape.centre = placement.centre;
  shape.halfSize = placement.halfSize;
  shape.travel = alongAxes(travelX * STRIPS_PER_ROW, travelY * STRIPS_PER_ROW);
  shape.edges = edges;
}

/**
 * At most how many binned edges a placed shape makes: one for each strip that each edge touches. Edges are binned in every
 * strip of their work item, so the window must be the whole draw's, and not what clipping leaves of it.
 */
export function measure(placement: PlacementRecord, shape: ShapeHeader): u32 {
  const edges = <u64>shape.edges;
  const travel = folded(f32x4.mul(f32x4.abs(placement.linear), shape.travel));
  // An overflow may have made a NaN, which must count as the most.
  const strips = i32x4.trunc_sat_f32x4_u(f32x4.pmin(f32x4.splat(Infinity), travel));
  const byTravel = 2 * edges + <u32>i32x4.extract_lane(strips, 1) + 2;
  const byHeight = edges * (<u32>(placement.top + placement.minusBottom) / STRIP_ROWS + 2);
  return <u32>min(min(byTravel, byHeight), <u64>i32.MAX_VALUE);
}

/** Some edges of the draw that is to be added next. */
export function addRun(
  batch: OpenBatch,
  placement: PlacementRecord,
  shape: ShapeHeader,
  firstEdge: u32,
  edges: u32,
): void {
  const run = batch.run;
  const points = addressOf(shape) + bytesOf<ShapeHeader>() + firstEdge * POINT_BYTES;
  v128.store(run, placement.linear);
  // The run's second vector: tx, ty, the points, and 16 bits each of the edges and the draw.
  const rest = i64x2.replace_lane(placement.origin, 1, ((<u64>(edges | (batch.drawCount << 16))) << 32) | points);
  v128.store(run, rest, offsetof<EdgeRun>('tx'));
  v128.store(addressOf(batch), i32x4.max_s(v128.load(addressOf(batch)), v128.load(addressOf(placement))));
  batch.run = run + bytesOf<EdgeRun>();
  batch.spareRuns--;
  batch.spareEdges -= edges;
}

/** It paints nothing until the host has shaded it. */
export function addDraw(batch: OpenBatch, placement: PlacementRecord, flags: u32, binnedEdges: u32): Draw {
  const draw = changetype<Draw>(batch.draws + batch.drawCount++ * bytesOf<Draw>());
  v128.store(addressOf(draw), zeros());
  draw.flags = <u8>(flags | (u32(placement.right + placement.minusLeft > WIDE_PIXELS) * DrawFlags.Wide));
  batch.binnedEdges += binnedEdges;
  return draw;
}

/** Adds a shape that has been placed and measured. Returns its draw, or 0 if the host has to make room for it. */
export function addMeasured(
  batch: OpenBatch,
  placement: PlacementRecord,
  shape: ShapeHeader,
  flags: u32,
  binnedEdges: u32,
): usize {
  const edges = <i32>shape.edges;
  const spareBinnedEdges = MAX_BINNED_EDGES - <i32>batch.binnedEdges - <i32>binnedEdges;
  // One test of four signs: it has edges, and there is room for them, for their run, and for what they are binned into.
  if (((edges - 1) | (batch.spareEdges - edges - 1) | (batch.spareRuns - 1) | spareBinnedEdges) < 0) return 0;
  addRun(batch, placement, shape, 0, edges);
  return addressOf(addDraw(batch, placement, flags, binnedEdges));
}

/** All the steps in one call, for a shape that is `Near`. Returns its draw, or else its zone. */
export function placeAndAdd(
  batch: OpenBatch,
  shape: ShapeHeader,
  flags: u32,
  sx: f32,
  shy: f32,
  shx: f32,
  sy: f32,
  tx: f32,
  ty: f32,
  tolerance: f32,
): usize {
  const placement = changetype<PlacementRecord>(PLACEMENT);
  const zone = place(placement, shape, sx, shy, shx, sy, tx, ty, tolerance);
  if (zone != Zone.Near) return zone;
  const draw = addMeasured(batch, placement, shape, flags, measure(placement, shape));
  return draw != 0 ? draw : zone;
}
