// Displacement: the stage holds a map, whose channels say where each pixel is fetched from.
import { streamLoad } from '../../../gpgpu-sim/device/streams';
import { Displacement, PlaneRows } from '../layouts/filters';
import { QUAD_BYTES } from '../pixels/quad';
import { addProduct, VECTOR } from '../vectors';
import { columnsFrom, stageEnd } from './stage';

function displaced(positions: v128, levels: v128, scale: f32): v128 {
  const shift = addProduct(f32x4.splat(0.5 - 0.5 * scale), levels, f32x4.splat(scale));
  return i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.add(f32x4.convert_i32x4_s(positions), shift)));
}

/**
 * Writes the nearest stored pixels of `source` to `target`, and zeros for those outside it.
 * @outOfLine
 */
export function fetchDisplaced(
  target: usize,
  stage: usize,
  x: i32,
  y: i32,
  count: i32,
  source: PlaneRows,
  how: Displacement,
): void {
  let addresses = target;
  for (const end = stageEnd(stage, count); stage < end; stage += QUAD_BYTES, addresses += VECTOR, x += 4) {
    const columns = displaced(columnsFrom(x), v128.load(stage + VECTOR * how.channelX), how.scaleX);
    const rows = displaced(i32x4.splat(y), v128.load(stage + VECTOR * how.channelY), how.scaleY);
    const inColumns = i32x4.lt_u(columns, i32x4.splat(source.width));
    const inside = v128.and(inColumns, i32x4.lt_u(rows, i32x4.splat(source.height)));
    const offsets = i32x4.add(i32x4.mul(rows, i32x4.splat(source.stride)), i32x4.shl(columns, 2));
    v128.store(addresses, v128.and(i32x4.add(offsets, i32x4.splat(<i32>source.start)), inside));
  }
  for (const end = target + 4 * count; target < end; target += 4) {
    const address = load<usize>(target);
    if (address != 0) store<u32>(target, load<u32>(streamLoad(addresses, address, 4)));
  }
}
