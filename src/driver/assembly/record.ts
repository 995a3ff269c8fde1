// Writes a draw's records. In JavaScript, the checks on each store would cost more than this whole call.
import { EdgeRun } from '../../kernels/device/layouts/edges';
import { Draw } from '../../kernels/device/layouts/tile';
import { addressOf, bytesOf } from '../../kernels/device/records';
import { Pipeline } from '../../kernels/shared/tiles';

const FULL_ALPHA: u32 = 255 << 24;

/** Writes a run of edges, and its draw as one of a solid, straight colour. */
export function recordRun(
  run: EdgeRun,
  sx: f32,
  shy: f32,
  shx: f32,
  sy: f32,
  tx: f32,
  ty: f32,
  points: usize,
  edgeCount: u32,
  draws: usize,
  drawNumber: u32,
  flags: u32,
  colour: u32,
): void {
  v128.store(addressOf(run), f32x4(sx, shy, shx, sy));
  run.tx = tx;
  run.ty = ty;
  run.points = points;
  run.edgeCount = <u16>edgeCount;
  run.draw = <u16>drawNumber;

  const draw = changetype<Draw>(draws + drawNumber * bytesOf<Draw>());
  colourDraw(draw, colour);
  draw.pipeline = <u8>Pipeline.Solid;
  draw.flags = <u8>flags;
}

/** The solid pipeline takes alpha as the weight. */
export function colourDraw(draw: Draw, colour: u32): void {
  draw.colour = colour | FULL_ALPHA;
  draw.opacity = <u16>(16 * (colour >> 24));
}
