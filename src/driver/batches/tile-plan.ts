// Fits the rasteriser's kernels into a thread's share of the LMB: how wide a tile is, and where each buffer lies.
import { LocalLayout } from '../../gpgpu-sim/local-layout.js';
import { type Machine, threadLmbBytes, VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import {
  BinItem,
  BinJob,
  Clip,
  Draw,
  EdgeRun,
  EdgeTableBuilder,
  EdgeTableJob,
  RampShader,
  Stencil,
  Tile,
} from '../../kernels/generated/layouts.js';
import { BLOCK_COLUMNS, COLUMN_BYTES } from '../../kernels/shared/tiles.js';
import { generalWorkspaceBytes } from '../shading/general-shading.js';

/** Below this much LMB, a thread streams records in small windows. */
const ROOMY_LMB_BYTES = 1 << 15;
/** The planes that a tile has room for at its full width. A draw that needs more is filled in narrower windows. */
const FEWEST_PLANES = 2;
const MOST_PLANES = 5;
/** A window of one column takes three columns of flags. Twenty planes count two million chains in one strip. */
const LEAST_FLAG_BYTES = 3 * 20 * VECTOR_BYTES;

export interface TilePlan {
  /** Whether a tile is a whole strip, and builds its own edge table. */
  readonly wholeStrips: boolean;
  /** The most edges in a work item of binning. */
  readonly edgesPerItem: number;
  /** An item with an unplaced draw needs a bin for every strip. Only items of many edges can afford that. */
  readonly takesUnplacedDraws: boolean;
  /** The largest chunk by which a bin may grow. */
  readonly chunkBytes: number;
  /** How much room for chunks a work item claims at a time. */
  readonly slabBytes: number;
  /** The fields of each job that describe the LMB. */
  readonly binJob: Partial<BinJob>;
  readonly edgeTableJob: Partial<EdgeTableJob>;
  readonly tile: Partial<Tile> & Pick<Tile, 'columns'>;
}

function planBinning(machine: Machine, stagingEdges: number): Partial<BinJob> {
  const layout = new LocalLayout(machine, 'binEdges');
  layout.allocate('its job', BinJob.BYTES);
  return {
    stagingEdges,
    itemBuffer: layout.allocate('a work item', BinItem.BYTES),
    runBuffer: layout.allocate('a run of edges', EdgeRun.BYTES),
    pointBuffer: layout.allocate('points', 8 * (stagingEdges + 1)),
    stagedEdges: layout.allocate('edges', VECTOR_BYTES * stagingEdges),
    stagedStrips: layout.allocate('their strips', 4 * stagingEdges + VECTOR_BYTES),
    binBufferBytes: layout.freeBytes,
    binBuffer: layout.usedBytes,
  };
}

function planEdgeTables(layout: LocalLayout, chunkBytes: number, windowBytes: number): Partial<EdgeTableJob> {
  layout.allocate('an edge table job', EdgeTableJob.BYTES + EdgeTableBuilder.BYTES);
  return {
    itemBuffer: layout.allocate('work items', windowBytes),
    itemBufferBytes: windowBytes,
    // Edges are read in fours, so the last may lie past the chunk.
    chunkBuffer: layout.allocate('a chunk of edges', chunkBytes + VECTOR_BYTES),
    plotBuffer: layout.allocate('its plots', chunkBytes),
    markBuffer: layout.allocate('their marks', Math.max(VECTOR_BYTES, chunkBytes / (4 * VECTOR_BYTES))),
    localTable: 0,
    localTableBytes: 0,
  };
}

const colourBytes = (columns: number): number => (columns + columns / BLOCK_COLUMNS) * COLUMN_BYTES;
const plainBytes = (columns: number): number => (columns / BLOCK_COLUMNS) * 4;
/** Plain pixels, and then states. They are taken in fours and in eights, which may run past their ends. */
const blockBytes = (columns: number): number =>
  Math.ceil((plainBytes(columns) + columns / BLOCK_COLUMNS + 8) / VECTOR_BYTES) * VECTOR_BYTES;
const touchedBytes = (columns: number): number => Math.ceil((Math.ceil(columns / 64) + 1) / 2) * 16;
const flagBytes = (columns: number, planes: number): number =>
  Math.max(LEAST_FLAG_BYTES, (columns + 2) * planes * VECTOR_BYTES);

function leastBytesFor(columns: number): number {
  const coverageBytes = columns * VECTOR_BYTES + touchedBytes(columns) + flagBytes(columns, FEWEST_PLANES);
  return colourBytes(columns) + blockBytes(columns) + coverageBytes;
}

function widestTile(freeBytes: number, regionColumns: number): number {
  const perColumn = COLUMN_BYTES + (1 + FEWEST_PLANES) * VECTOR_BYTES;
  let columns = Math.min(regionColumns, Math.ceil(freeBytes / perColumn / BLOCK_COLUMNS) * BLOCK_COLUMNS);
  while (columns > BLOCK_COLUMNS && leastBytesFor(columns) > freeBytes) columns -= BLOCK_COLUMNS;
  return Math.max(columns, BLOCK_COLUMNS);
}

/** Culling needs a long plot buffer, so it gets what the widest tile leaves over, in whole pairs of vectors. */
function culledPlotBytes(freeBytes: number, leastBytes: number, regionColumns: number): number {
  const spareBytes = freeBytes - leastBytesFor(widestTile(freeBytes - leastBytes, regionColumns));
  return Math.max(leastBytes, Math.min(4 * leastBytes, spareBytes & -(2 * VECTOR_BYTES)));
}

function planColumns(layout: LocalLayout, columns: number): TilePlan['tile'] {
  const colours = layout.allocate('colours', colourBytes(columns));
  const plainPixels = layout.allocate('blocks', blockBytes(columns));
  const blockStates = plainPixels + plainBytes(columns);
  const scratch = layout.allocate('coverage', columns * VECTOR_BYTES);
  const touched = layout.allocate('touched columns', touchedBytes(columns));
  const bytes = Math.max(
    flagBytes(columns, FEWEST_PLANES),
    Math.min(flagBytes(columns, MOST_PLANES), layout.freeBytes),
  );
  return {
    columns,
    colours,
    plainPixels,
    blockStates,
    scratch,
    touched,
    flags: layout.allocate('flags', bytes),
    flagBytes: bytes,
  };
}

/**
 * `regionColumns` is a whole number of blocks. Throws OutOfDeviceMemory if not even one block fits. A schedule that goes
 * path by path lays its own buffers out `afterTile`, and its edge tables are always built apart.
 */
export function planTiles(
  machine: Machine,
  regionColumns: number,
  general = false,
  afterTile?: (layout: LocalLayout) => void,
): TilePlan {
  const roomy = threadLmbBytes(machine) >= ROOMY_LMB_BYTES;
  const chunkBytes = roomy ? 8192 : 256;

  const layout = new LocalLayout(machine, 'paintTile');
  layout.allocate('its job', Tile.BYTES);
  afterTile?.(layout);
  // A large local frame buffer may leave the tile little of a large LMB.
  const roomyTile = layout.freeBytes + Tile.BYTES >= ROOMY_LMB_BYTES;
  const windowBytes = roomyTile ? 4096 : 128;
  // Path by path, a run is searched for, and none is streamed.
  const runBytes = afterTile ? 0 : windowBytes / 2;
  const stageColumns = roomyTile ? 32 : 1;
  const buffers = {
    drawBuffer: layout.allocate('a draw', Draw.BYTES),
    stencil: layout.allocate('its clip', Stencil.BYTES + Clip.BYTES),
    shaderBuffer: layout.allocate(
      'a shader',
      general ? generalWorkspaceBytes(stageColumns) : RampShader.BYTES + stageColumns * VECTOR_BYTES,
    ),
    stageColumns,
    runBuffer: layout.allocate('runs', runBytes),
    runBufferBytes: runBytes,
  };
  const plotBufferBytes =
    roomy || afterTile ? windowBytes : culledPlotBytes(layout.freeBytes, windowBytes, regionColumns);
  const plotBuffer = layout.allocate('plots', plotBufferBytes);
  const edgeTableWorkspace = layout.usedBytes;
  const wholeStrips = roomy && !afterTile && leastBytesFor(regionColumns) + 3 * chunkBytes <= layout.freeBytes;
  const tableLayout = wholeStrips ? layout : new LocalLayout(machine, 'buildEdgeTable');
  const edgeTableJob = planEdgeTables(tableLayout, chunkBytes, roomy ? 4096 : 1024);
  const tile = Object.assign(planColumns(layout, widestTile(layout.freeBytes, regionColumns)), buffers, {
    plotBuffer,
    plotBufferBytes,
    edgeTableWorkspace,
  });
  if (wholeStrips) {
    edgeTableJob.localTableBytes = layout.freeBytes;
    edgeTableJob.localTable = layout.allocate('an edge table', layout.freeBytes);
  }
  const binJob = planBinning(machine, roomy ? 256 : 32);
  const edgesPerItem = roomy ? 65_532 : 128;
  const slabBytes = 8 * chunkBytes;
  return { wholeStrips, edgesPerItem, takesUnplacedDraws: roomy, chunkBytes, slabBytes, binJob, edgeTableJob, tile };
}

/** By a thread's share of the LMB, and then by width. Layers and small contexts come and go far too often to plan each. */
const sharedPlans = new Map<number, Map<number, TilePlan>>();

export function sharedTilePlan(machine: Machine, regionColumns: number, general: boolean): TilePlan {
  const plans = sharedPlans.get(threadLmbBytes(machine)) ?? new Map<number, TilePlan>();
  const key = 2 * regionColumns + Number(general);
  const plan = plans.get(key) ?? planTiles(machine, regionColumns, general);
  sharedPlans.set(threadLmbBytes(machine), plans.set(key, plan));
  return plan;
}
