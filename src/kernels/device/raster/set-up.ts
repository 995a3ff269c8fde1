// Edge set-up: binned edges in, plots for one strip out, four at a time. This is where edges are clipped.
import { EdgeTableBuilder, EdgeTableJob } from '../layouts/edge-table';
import { addressOf } from '../records';
import {
  addProduct,
  clampInts,
  highBytes,
  lowBytes,
  lowHalves,
  MAGIC,
  MAGIC_BITS,
  previous,
  storeTransposed,
  VECTOR,
  zipHigh,
  zipLow,
} from '../vectors';
import { ROW_BIAS, STRIP_SAMPLE_ROWS } from './bin-edges';
import { CENTRE_ROW, COLUMN_BIAS, DISTANCE_BIAS, DISTANCE_SCALE, SLOPE_SCALE } from './mask-tables';

/** Set-up gives each edge two bits: whether it starts a chain, and whether it starts a draw. */
export const CHAIN_MARKS: u64 = ((<u64>0x55555555) << 32) | 0x55555555;
export const DRAW_MARKS: u64 = CHAIN_MARKS << 1;
export const MARKED_EDGES: u32 = 32;

/** No sample is farther than this from the centre of its pixel, along x. */
const SAMPLE_REACH: f32 = 0.5 - 1.0 / 32;

function joined(high: u32, low: u32): u64 {
  return ((<u64>high) << 32) | low;
}

/** The same for two edges only if they have one draw and one direction, and meet on that row. */
function junction(draw: v128, falls: v128, row: v128): v128 {
  return lowHalves(v128.xor(row, falls), draw);
}

/** A bit for each word of a comparison's result. V8 takes four times as long over `i16x8.bitmask`. */
function bitsOfWords(mask: v128): u64 {
  const bytes = <u64>i64x2.extract_lane(highBytes(mask, mask), 0);
  const oneBitEach = bytes & joined(0x80402010, 0x08040201);
  return (oneBitEach * joined(0x01010101, 0x01010101)) >> 56;
}

/** Turns one or more edges into plots, and may write three more. Every four get a byte of the job's marks, inverted. */
export function setUpPlots(
  job: EdgeTableJob,
  builder: EdgeTableBuilder,
  strip: u32,
  edges: usize,
  count: u32,
  plots: usize,
  exact: bool,
): void {
  // Rows and columns are raised to where floats are whole numbers, so that they serve as integers too.
  const stripBottom = f32x4.splat(MAGIC + <f32>ROW_BIAS);
  const stripTop = f32x4.splat(MAGIC + <f32>(ROW_BIAS + STRIP_SAMPLE_ROWS));
  const toStripRow = i32x4.splat(MAGIC_BITS - strip * STRIP_SAMPLE_ROWS);
  const rowStep = i32x4.splat(16 >> job.sampleShift);
  const columnLimit = i32x4.splat(MAGIC_BITS + job.columnLimit);
  const magic = f32x4.splat(MAGIC);
  const reach = f32x4.splat(SAMPLE_REACH);
  let exits = builder.lastExit;
  let marks = job.markBuffer;
  const end = edges + count * VECTOR;

  do {
    const edge0 = v128.load(edges);
    const edge1 = v128.load(edges + VECTOR);
    const edge2 = v128.load(edges + 2 * VECTOR);
    const edge3 = v128.load(edges + 3 * VECTOR);
    const lowestX = zipLow(zipLow(edge0, edge2), zipLow(edge1, edge3));
    const slope = zipHigh(zipLow(edge0, edge2), zipLow(edge1, edge3));
    const from = zipLow(zipHigh(edge0, edge2), zipHigh(edge1, edge3));
    const to = zipHigh(zipHigh(edge0, edge2), zipHigh(edge1, edge3));

    const edgeFrom = i32x4.add(i32x4.shr_u(from, 8), toStripRow);
    const edgeTo = i32x4.add(i32x4.shr_u(to, 8), toStripRow);
    const lowestRow = i32x4.min_s(edgeFrom, edgeTo);
    const fromRow = clampInts(edgeFrom, stripBottom, stripTop);
    const toRow = clampInts(edgeTo, stripBottom, stripTop);
    const firstRow = i32x4.min_s(fromRow, toRow);
    const lastRow = i32x4.sub(i32x4.max_s(fromRow, toRow), rowStep);
    const firstX = addProduct(lowestX, slope, f32x4.sub(firstRow, lowestRow));
    const lastX = addProduct(lowestX, slope, f32x4.sub(lastRow, lowestRow));

    // Clamping the columns to the surface is the whole of clipping along x.
    const firstColumn = clampInts(f32x4.add(f32x4.sub(f32x4.min(firstX, lastX), reach), magic), magic, columnLimit);
    const pastEdge = f32x4.add(f32x4.add(f32x4.max(firstX, lastX), reach), magic);
    const lastColumn = i32x4.min_s(i32x4.max_s(pastEdge, i32x4.add(firstColumn, i32x4.splat(1))), columnLimit);
    const columns = lowHalves(firstColumn, lastColumn);
    const rows = lowBytes(fromRow, toRow);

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
        f32x4.sub(f32x4.splat(CENTRE_ROW), f32x4.sub(firstRow, stripBottom)),
      );
      const start = i32x4.trunc_sat_f32x4_u(addProduct(along, k, across));
      const tableSlope = f32x4.add(q, f32x4.splat((1.5 * MAGIC * DISTANCE_SCALE) / SLOPE_SCALE));
      storeTransposed(plots, VECTOR, start, i32x4.trunc_sat_f32x4_s(k), lowHalves(tableSlope, rows), columns);
    }

    const draw = lowBytes(from, to);
    const falls = i32x4.gt_s(fromRow, toRow);
    const earlierExits = previous(exits, (exits = junction(draw, falls, toRow)));
    store<u8>(marks++, bitsOfWords(i16x8.eq(earlierExits, junction(draw, falls, fromRow))));
    edges += 4 * VECTOR;
    plots += 4 * VECTOR;
  } while (edges < end);

  const lastExit = addressOf(builder) + offsetof<EdgeTableBuilder>('lastExit');
  builder.lastExit = exits;
  builder.lastExit = v128.load32_splat(lastExit + 4 * ((count - 1) & 3));
}

/** The marks of 1 to `MARKED_EDGES` edges, from the word at `at`. */
export function marksAt(at: usize, count: u32): u64 {
  const marks = ~load<u64>(at) & ((<u64>-1) >> (64 - 2 * count));
  return marks | ((marks & DRAW_MARKS) >> 1);
}
