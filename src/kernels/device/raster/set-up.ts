// Edge set-up: binned edges in, plots for one strip out, four at a time. This is where edges are clipped.
import { EdgeTableBuilder, EdgeTableJob } from '../layouts/edge-table';
import { addressOf } from '../records';
import { addProduct, clampInts, MAGIC, storeTransposed, VECTOR, zeros, zipHigh, zipLow } from '../vectors';
import { SLOPE_SCALE } from './mask-tables';

/** Set-up gives each edge two bits: whether it starts a chain, and whether it starts a draw. */
export const CHAIN_MARKS: u64 = 0x5555555555555555;
export const DRAW_MARKS: u64 = CHAIN_MARKS << 1;

/** No sample is farther than this from the centre of its pixel, along x. */
const SAMPLE_REACH: f32 = 0.5 - 1.0 / 32;
const DISTANCE_SCALE = <f32>(1 << 22);
/** The bytes of a column differ by a distance of 240 at most, so beyond this all are on one side of the edge. */
const FARTHEST: f32 = 262;

/** The distance of the mask tables at the centre of a column, as a table index. `x` is the edge's on `firstRow`. */
function tableDistance(k: v128, q: v128, centre: v128, x: v128, firstRow: v128): v128 {
  const distance = addProduct(
    f32x4.mul(k, f32x4.sub(centre, x)),
    q,
    f32x4.sub(f32x4.convert_i32x4_s(firstRow), f32x4.splat(3.5)),
  );
  // The extra is half a unit of the plotter's 16-bit distances, which truncate.
  const index = f32x4.add(distance, f32x4.splat(8 + 1.0 / 128));
  return f32x4.max(f32x4.min(index, f32x4.splat(FARTHEST)), f32x4.splat(-FARTHEST));
}

function toFixed(distance: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(distance, f32x4.splat(DISTANCE_SCALE)));
}

/** The same for two edges only if they have one draw and one direction, and meet on that row. */
function junction(draw: v128, falls: v128, row: v128): v128 {
  return v128.or(v128.or(i32x4.shl(draw, 16), v128.and(falls, i32x4.splat(0x100))), row);
}

/** Turns 1 to 32 edges into plots, and may write three more. Returns their marks. */
export function setUpPlots(
  job: EdgeTableJob,
  builder: EdgeTableBuilder,
  strip: u32,
  edges: usize,
  count: u32,
  plots: usize,
  exact: bool,
): u64 {
  const sampleShift: u32 = exact ? job.sampleShift : 4;
  const stripBottom = i32x4.splat(strip << (sampleShift + 3));
  const stripRows = i32x4.splat(8 << sampleShift);
  const columnLimit = f32x4.splat(MAGIC + <f32>job.columnLimit);
  const magic = f32x4.splat(MAGIC);
  const reach = f32x4.splat(SAMPLE_REACH);
  const one = i32x4.splat(1);
  const lowByte = i32x4.splat(0xff);
  const lowHalf = i32x4.splat(0xffff);
  let exits = builder.lastExit;
  let carriesOn: u64 = 0;

  for (let done: u32 = 0; done < count; done += 4, edges += 4 * VECTOR, plots += 4 * VECTOR) {
    const low02 = zipLow(v128.load(edges), v128.load(edges, 32));
    const high02 = zipHigh(v128.load(edges), v128.load(edges, 32));
    const low13 = zipLow(v128.load(edges, 16), v128.load(edges, 48));
    const high13 = zipHigh(v128.load(edges, 16), v128.load(edges, 48));
    const lowestX = zipLow(low02, low13);
    const slope = zipHigh(low02, low13);
    const from = zipLow(high02, high13);
    const to = zipHigh(high02, high13);

    const edgeFrom = i32x4.sub(i32x4.shr_s(from, 8), stripBottom);
    const edgeTo = i32x4.sub(i32x4.shr_s(to, 8), stripBottom);
    const lowestRow = i32x4.min_s(edgeFrom, edgeTo);
    const fromRow = clampInts(edgeFrom, zeros(), stripRows);
    const toRow = clampInts(edgeTo, zeros(), stripRows);
    const firstRow = i32x4.min_s(fromRow, toRow);
    const lastRow = i32x4.sub(i32x4.max_s(fromRow, toRow), one);
    const firstX = addProduct(lowestX, slope, f32x4.convert_i32x4_s(i32x4.sub(firstRow, lowestRow)));
    const lastX = addProduct(lowestX, slope, f32x4.convert_i32x4_s(i32x4.sub(lastRow, lowestRow)));

    // Clamping the columns to the surface is the whole of clipping along x.
    const firstColumn = clampInts(f32x4.add(f32x4.sub(f32x4.min(firstX, lastX), reach), magic), magic, columnLimit);
    const pastEdge = i32x4.min_s(f32x4.add(f32x4.add(f32x4.max(firstX, lastX), reach), magic), columnLimit);
    const lastColumn = i32x4.max_s(pastEdge, i32x4.add(firstColumn, one));
    const columns = v128.or(v128.and(firstColumn, lowHalf), i32x4.shl(lastColumn, 16));
    const rows = i32x4.shl(v128.or(fromRow, i32x4.shl(toRow, 8)), 20 - sampleShift);

    if (exact) {
      storeTransposed(plots, VECTOR, f32x4.sub(firstX, f32x4.sub(firstColumn, magic)), slope, rows, columns);
    } else {
      const k = f32x4.div(f32x4.splat(2), f32x4.add(f32x4.abs(slope), f32x4.splat(0.125)));
      const q = f32x4.mul(k, slope);
      const distance = tableDistance(k, q, f32x4.sub(firstColumn, f32x4.splat(MAGIC - 0.5)), firstX, firstRow);
      const tableSlope = addProduct(f32x4.splat(1.5 * MAGIC), q, f32x4.splat(SLOPE_SCALE));
      storeTransposed(plots, VECTOR, toFixed(distance), toFixed(k), v128.bitselect(tableSlope, rows, lowHalf), columns);
    }

    const draw = v128.bitselect(from, i32x4.shl(to, 8), lowByte);
    const falls = i32x4.gt_s(fromRow, toRow);
    const earlierExits = exits;
    exits = junction(draw, falls, toRow);
    const previous = v128.shuffle<u32>(earlierExits, exits, 3, 4, 5, 6);
    carriesOn |= (<u64>i16x8.bitmask(i16x8.eq(previous, junction(draw, falls, fromRow)))) << (2 * done);
  }

  const lastExit = addressOf(builder) + offsetof<EdgeTableBuilder>('lastExit');
  builder.lastExit = exits;
  builder.lastExit = v128.load32_splat(lastExit + 4 * ((count - 1) & 3));
  const marks = ~carriesOn & ((<u64>-1) >> (64 - 2 * count));
  return marks | ((marks & DRAW_MARKS) >> 1);
}
