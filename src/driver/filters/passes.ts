// Launches the filters' kernels, and gives them scratch planes and tables that last as long as the launches.
import { LaunchFlags } from '../../gpgpu-sim/device.js';
import { LocalLayout } from '../../gpgpu-sim/local-layout.js';
import type { MemoryViews } from '../../gpgpu-sim/memory.js';
import { Combination, Encoding, PixelMap, PlaneRows, Tap } from '../../kernels/generated/layouts.js';
import { BLOCK_BYTES, Combining, PixelOperation, Storage } from '../../kernels/shared/filters.js';
import { Tiling } from '../../kernels/shared/modes.js';
import { FormatTrait } from '../../kernels/shared/pixels.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { Kernel } from '../program.js';
import type { Rect } from '../renderer.js';
import { EIGHT_BITS_EACH, pixelBytes, Plane, type Source, type Target } from './plane.js';

/** What `mapPixels` does to each pixel. */
export interface Operation {
  readonly kind: PixelOperation;
  /** The traits that it takes its sources in, and those of its result. */
  readonly operands: number;
  readonly result: number;
  readonly table?: number;
  readonly second?: Plane;
}

/** Pixel (`x[i]`, `y[i]`) has `weights[i]`. A resampling stencil is `phases` sets of them, of equal size. */
export interface Stencil {
  readonly x: readonly number[];
  readonly y: readonly number[];
  readonly weights: readonly number[];
  readonly bias?: number;
  readonly step?: number;
  readonly phases?: number;
}

/** A stencil whose taps are in the GMB, for sources of one stride. */
export interface Taps extends Stencil {
  readonly address: number;
  readonly combining: Combining;
}

const PLANE_BYTES = Encoding.BYTES + PlaneRows.BYTES;
const MAP_BYTES = PixelMap.BYTES + 3 * PLANE_BYTES + 3 * Encoding.BYTES;
/** Longer runs would spill from the host's first-level cache. */
const LONGEST_RUN = 512;
const PIXELS_PER_ITEM = 4096;
const PIXELS_WORTH_SHARING = 1 << 15;
const Q15_ONE = 1 << 15;

/** A tile's planes should stay in the host's second-level cache, unless that leaves threads too little to share. */
const TILE_WIDTH = 512;
const TILE_PIXELS = 1 << 15;
const SHARED_TILE_PIXELS = 1 << 19;

const roundedUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

/** An origin that tiles alike, and is near enough for the kernel's 32-bit arithmetic. */
function nearOrigin(origin: number, side: number, tiling: Tiling): number {
  if (tiling === Tiling.Repeat || tiling === Tiling.Reflect) return origin % (2 * side);
  return Math.min(Math.max(origin, -(1 << 24)), side);
}

export class Passes {
  readonly memory: MemoryViews;

  constructor(private readonly queue: CommandQueue) {
    this.memory = queue.gpu.memory;
  }

  /** Its contents are undefined. */
  scratch(storage: Storage, traits: number, width: number, height: number): Plane {
    // An odd number of blocks keeps a column's pixels out of each other's cache sets.
    const stride = (Math.ceil((width * pixelBytes(storage)) / BLOCK_BYTES) | 1) * BLOCK_BYTES;
    return new Plane(this.queue.memory.allocate(stride * height), stride, width, height, storage, traits);
  }

  /** Room in the GMB. */
  table(bytes: number): number {
    const { global } = this.queue.gpu;
    const address = global.allocate(bytes);
    this.queue.memory.freeLater(global, address, bytes);
    return address;
  }

  floatTable(values: readonly number[]): number {
    const address = this.table(4 * values.length);
    this.memory.f32.set(values, address >>> 2);
    return address;
  }

  taps(stencil: Stencil, combining: Combining, { stride, storage }: Plane): Taps {
    const { x, y, weights } = stencil;
    const address = this.table(weights.length * Tap.BYTES);
    const tap = new Tap(this.memory);
    let sum = 0;
    for (let i = 0; i < weights.length; i++) {
      tap.at(address + i * Tap.BYTES).offset = y[i] * stride + x[i] * pixelBytes(storage);
      tap.weight = weights[i];
      // Rounding the running sum keeps a flat colour as it is.
      tap.fixedWeight = Math.round(sum * Q15_ONE) - Math.round((sum += weights[i]) * Q15_ONE);
    }
    return { x, y, weights, bias: stencil.bias, step: stencil.step, phases: stencil.phases, address, combining };
  }

  /**
   * Divides an area into tiles, to be worked on one after another; the first is the largest. One of its pixels stands
   * for `scaleX` by `scaleY` in the scratch planes, which also hold a halo. Tiles never change a result.
   */
  tiles({ width, height }: Plane, haloX: number, haloY: number, scaleX = 1, scaleY = 1): Rect[] {
    const alone = this.queue.gpu.hostThreads === 1;
    const across = Math.ceil(width / Math.max((alone ? TILE_WIDTH : 4 * TILE_WIDTH) / scaleX, 8 * haloX, 1));
    const tileWidth = Math.ceil(width / across);
    const fitting = (alone ? TILE_PIXELS : SHARED_TILE_PIXELS) / (tileWidth * scaleX * scaleY);
    const tileHeight = Math.ceil(Math.max(fitting, 8 * haloY));
    const tiles = [];
    for (let y = 0; y < height; y += tileHeight) {
      for (let x = 0; x < width; x += tileWidth) {
        tiles.push({ x, y, width: Math.min(tileWidth, width - x), height: Math.min(tileHeight, height - y) });
      }
    }
    return tiles;
  }

  /** Fills a scratch plane from source pixel (x, y) on. */
  read(to: Plane, from: Source, x: number, y: number): void {
    const operation = { kind: PixelOperation.None, operands: to.traits, result: to.traits };
    this.map({ plane: to, keptChannels: 0 }, from, operation, x, y);
  }

  write(to: Target, from: Plane): void {
    const operation = { kind: PixelOperation.None, operands: from.traits, result: from.traits };
    this.map(to, { plane: from, tiling: Tiling.Pad, fill: [0, 0, 0, 0] }, operation);
  }

  map({ plane, keptChannels }: Target, from: Source, operation: Operation, x = 0, y = 0): void {
    const job = new PixelMap(this.memory, this.queue.memory.allocate(MAP_BYTES));
    const { fill, tiling } = from;
    job.fillRed = fill[0];
    job.fillGreen = fill[1];
    job.fillBlue = fill[2];
    job.fillAlpha = fill[3];
    job.x = nearOrigin(x, from.plane.width, tiling);
    job.y = nearOrigin(y, from.plane.height, tiling);
    job.tiling = tiling;
    job.operation = operation.kind;
    job.table = operation.table ?? 0;
    job.keptChannels = keptChannels;

    let record = this.describePlane(job.address + PixelMap.BYTES, from.plane);
    record = this.describePlane(record, operation.second ?? from.plane);
    record = this.describePlane(record, plane);
    record = this.describeEncoding(record, Storage.Staged, operation.operands, EIGHT_BITS_EACH, 0);
    record = this.describeEncoding(record, Storage.Staged, operation.result, EIGHT_BITS_EACH, 0);
    this.describeEncoding(record, Storage.Staged, plane.traits & FormatTrait.Linear, EIGHT_BITS_EACH, 0);

    const local = new LocalLayout(this.queue.gpu.machine, 'mapPixels');
    local.allocate('its arguments', MAP_BYTES);
    const floatBytes = pixelBytes(Storage.Floats);
    const runLength = Math.max(12, Math.min(LONGEST_RUN, local.freeBytes / (4 * floatBytes)) & ~3);
    job.runLength = runLength;
    job.spare = local.allocate('a second run of pixels', runLength * floatBytes);
    job.input = local.allocate('source pixels', runLength * floatBytes);
    job.stage = local.allocate('the stage', runLength * floatBytes);
    job.output = local.allocate('target pixels', runLength * floatBytes);
    this.launch('mapPixels', job, plane);
  }

  /** Applies taps, resampling vertically if they say so. The planes are scratch planes of one storage. */
  combine(to: Plane, from: Plane, taps: Taps): void {
    const local = new LocalLayout(this.queue.gpu.machine, 'combineRows');
    local.allocate('its arguments and a block of pixels', Combination.BYTES + BLOCK_BYTES);
    this.launch('combineRows', this.combination(to, from, taps), to);
  }

  /** Resamples horizontally. Each set of taps is pairs of neighbours. */
  resample(to: Plane, from: Plane, taps: Taps): void {
    const job = this.combination(to, from, taps);
    const { step, phases } = job;
    const local = new LocalLayout(this.queue.gpu.machine, 'resampleRows');
    local.allocate('its arguments', Combination.BYTES);
    // A run is whole periods, in each of which `step` pixels become `phases`. Taps reach two pixels further.
    const bytes = pixelBytes(Storage.Fixed);
    const fitting = Math.min(local.freeBytes / bytes - 2, 4 * LONGEST_RUN) / (step + phases);
    const periods = Math.max(2, Math.min(fitting, roundedUp(to.width / phases, 2)) & ~1);
    job.runLength = periods * phases;
    job.sourceRunLength = periods * step + 2;
    local.allocate('source and target pixels', (job.runLength + job.sourceRunLength) * bytes);
    this.launch('resampleRows', job, to);
  }

  private combination(to: Plane, from: Plane, taps: Taps): Combination {
    const job = new Combination(this.memory, this.queue.memory.allocate(Combination.BYTES));
    job.source = from.start;
    job.sourceStride = from.stride;
    job.target = to.start;
    job.targetStride = to.stride;
    job.rowBytes = to.width * pixelBytes(to.storage);
    job.height = to.height;
    job.combining = taps.combining;
    job.step = taps.step ?? 1;
    job.phases = taps.phases ?? 1;
    job.taps = taps.address;
    job.tapsPerSet = taps.weights.length / job.phases;
    job.bias = taps.bias ?? 0;
    return job;
  }

  private launch(kernel: Kernel, job: PixelMap | Combination, { width, height }: Plane): void {
    const rowsPerItem = Math.ceil(PIXELS_PER_ITEM / width);
    job.rowsPerItem = rowsPerItem;
    const flags = width * height < PIXELS_WORTH_SHARING ? LaunchFlags.Small : LaunchFlags.None;
    this.queue.gpu.launch(kernel, job.address, Math.ceil(height / rowsPerItem), flags);
  }

  /** Returns the address of the next record. */
  private describeEncoding(address: number, storage: Storage, traits: number, maxima: number, missing: number): number {
    const encoding = new Encoding(this.memory, address);
    encoding.storage = storage;
    encoding.traits = traits;
    encoding.maxima = maxima;
    encoding.missing = missing;
    return address + Encoding.BYTES;
  }

  private describePlane(address: number, plane: Plane): number {
    const after = this.describeEncoding(address, plane.storage, plane.traits, plane.maxima, plane.missing);
    const rows = new PlaneRows(this.memory, after);
    rows.start = plane.start;
    rows.stride = plane.stride;
    rows.width = plane.width;
    rows.height = plane.height;
    return address + PLANE_BYTES;
  }
}
