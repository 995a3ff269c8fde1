// Edge set-up: binned edges in, plots for one strip out, four at a time. This is where edges are clipped.
import { EdgeTableBuilder, EdgeTableJob } from '../layouts/edge-table';
import { addressOf } from '../records';
import { addProduct, clampInts, MAGIC, MAGIC_BITS, storeTransposed, VECTOR, zeros, zipHigh, zipLow } from '../vectors';
import { CENTRE_ROW, COLUMN_BIAS, DISTANCE_BIAS, DISTANCE_SCALE, SLOPE_SCALE } from './mask-tables';

/** Set-up gives each edge two bits: whether it starts a chain, and whether it starts a draw. */
export const CHAIN_MARKS: u64 = ((<u64>0x55555555) << 32) | 0x55555555;
export const DRAW_MARKS: u64 = CHAIN_MARKS << 1;

/** No sample is farther than this from the centre of its pixel, along x. */
const SAMPLE_REACH: f32 = 0.5 - 1.0 / 32;

/** Each lane of `low` and `high` gives its low 16 bits. */
function lowHalves(low: v128, high: v128): v128 {
  return v128.shuffle<u16>(low, high, 0, 8, 2, 10, 4, 12, 6, 14);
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
  const stripBottom = i32x4.splat(strip * 128);
  const stripRows = i32x4.splat(128);
  const rowStep = exact ? i32x4.splat(16 >> job.sampleShift) : i32x4.splat(1);
  const columnLimit = i32x4.splat(MAGIC_BITS + job.columnLimit);
  const magic = f32x4.splat(MAGIC);
  const reach = f32x4.splat(SAMPLE_REACH);
  const lowByte = i32x4.splat(0xff);
  let exits = builder.lastExit;
  let carriesOn: u64 = 0;
  let done: u32 = 0;

  do {
    const edge0 = v128.load(edges);
    const edge1 = v128.load(edges, 16);
    const edge2 = v128.load(edges, 32);
    const edge3 = v128.load(edges, 48);
    const lowestX = zipLow(zipLow(edge0, edge2), zipLow(edge1, edge3));
    const slope = zipHigh(zipLow(edge0, edge2), zipLow(edge1, edge3));
    const from = zipLow(zipHigh(edge0, edge2), zipHigh(edge1, edge3));
    const to = zipHigh(zipHigh(edge0, edge2), zipHigh(edge1, edge3));

    const edgeFrom = i32x4.sub(i32x4.shr_s(from, 8), stripBottom);
    const edgeTo = i32x4.sub(i32x4.shr_s(to, 8), stripBottom);
    const lowestRow = f32x4.convert_i32x4_s(i32x4.min_s(edgeFrom, edgeTo));
    const fromRow = clampInts(edgeFrom, zeros(), stripRows);
    const toRow = clampInts(edgeTo, zeros(), stripRows);
    const firstRow = f32x4.max(lowestRow, zeros());
    const lastRow = f32x4.convert_i32x4_s(i32x4.sub(i32x4.max_s(fromRow, toRow), rowStep));
    const firstX = addProduct(lowestX, slope, f32x4.sub(firstRow, lowestRow));
    const lastX = addProduct(lowestX, slope, f32x4.sub(lastRow, lowestRow));

    // Clamping the columns to the surface is the whole of clipping along x.
    const firstColumn = clampInts(f32x4.add(f32x4.sub(f32x4.min(firstX, lastX), reach), magic), magic, columnLimit);
    const pastEdge = i32x4.min_s(f32x4.add(f32x4.add(f32x4.max(firstX, lastX), reach), magic), columnLimit);
    const lastColumn = i32x4.max_s(pastEdge, i32x4.add(firstColumn, i32x4.splat(1)));
    const columns = lowHalves(firstColumn, lastColumn);
    const rows = v128.or(fromRow, i32x4.shl(toRow, 8));

    if (exact) {
      storeTransposed(
        plots,
        VECTOR,
        f32x4.sub(firstX, f32x4.sub(firstColumn, magic)),
        slope,
        i32x4.shl(rows, 16),
        columns,
      );
    } else {
      // k and q, at the scale of a distance. A distance that overflows saturates, and leaves the column on one side.
      const k = f32x4.div(f32x4.splat(2 * DISTANCE_SCALE), f32x4.add(f32x4.abs(slope), f32x4.splat(0.125)));
      const q = f32x4.mul(k, slope);
      const across = f32x4.sub(firstX, f32x4.sub(firstColumn, f32x4.splat(MAGIC - COLUMN_BIAS)));
      const along = addProduct(
        f32x4.splat(DISTANCE_BIAS * DISTANCE_SCALE),
        q,
        f32x4.sub(f32x4.splat(CENTRE_ROW), firstRow),
      );
      const start = i32x4.trunc_sat_f32x4_u(addProduct(along, k, across));
      const tableSlope = f32x4.add(q, f32x4.splat((1.5 * MAGIC * DISTANCE_SCALE) / SLOPE_SCALE));
      storeTransposed(plots, VECTOR, start, i32x4.trunc_sat_f32x4_s(k), lowHalves(tableSlope, rows), columns);
    }

    const draw = v128.bitselect(from, i32x4.shl(to, 8), lowByte);
    const falls = i32x4.gt_s(fromRow, toRow);
    const earlierExits = exits;
    exits = junction(draw, falls, toRow);
    const previous = v128.shuffle<u32>(earlierExits, exits, 3, 4, 5, 6);
    carriesOn |= (<u64>i16x8.bitmask(i16x8.eq(previous, junction(draw, falls, fromRow)))) << (2 * done);
    edges += 4 * VECTOR;
    plots += 4 * VECTOR;
    done += 4;
  } while (done < count);

  const lastExit = addressOf(builder) + offsetof<EdgeTableBuilder>('lastExit');
  builder.lastExit = exits;
  builder.lastExit = v128.load32_splat(lastExit + 4 * ((count - 1) & 3));
  const marks = ~carriesOn & ((<u64>-1) >> (64 - 2 * count));
  return marks | ((marks & DRAW_MARKS) >> 1);
}
