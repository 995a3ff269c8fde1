// Filters that make each pixel from a window of its neighbours: convolution and morphology.
import { Combining, PixelOperation, Storage } from '../../kernels/shared/filters.js';
import type { Convolution, Window } from './filter.js';
import type { Operation, Passes, Stencil } from './passes.js';
import { padded, partOfTarget, type Source, type Target } from './plane.js';

/** Stencils to apply one after another, to pixels with these traits. */
export interface Chain {
  readonly stencils: readonly Stencil[];
  readonly combining: Combining;
  readonly traits: number;
  readonly shiftX: number;
  readonly shiftY: number;
  /** What happens to the result before it is clamped. */
  readonly finish?: Operation;
}

const STORAGE_FOR = [Storage.Fixed, Storage.Floats, Storage.Bytes, Storage.Bytes];
const MORPHOLOGY_TAPS = 4;

/** The taps of a grid `width` wide. Those that weigh nothing are left out. */
export function gridStencil(grid: readonly number[], width: number, bias = 0): Stencil {
  const stencil = { x: [] as number[], y: [] as number[], weights: [] as number[], bias };
  for (let i = 0; i < grid.length; i++) {
    if (grid[i] === 0) continue;
    stencil.x.push(i % width);
    stencil.y.push(Math.floor(i / width));
    stencil.weights.push(grid[i]);
  }
  return stencil;
}

const reachOf = (offsets: readonly number[]): number => offsets.reduce((most, offset) => Math.max(most, offset), 0);

/** A tile at a time: reads it with its halo, applies each stencil, which uses up some of the halo, and writes it. */
export function applyChain(passes: Passes, to: Target, from: Source, chain: Chain): void {
  const { stencils, combining, traits, finish } = chain;
  const reaches = stencils.map(({ x, y }) => ({ x: reachOf(x), y: reachOf(y) }));
  const haloX = reaches.reduce((sum, { x }) => sum + x, 0);
  const haloY = reaches.reduce((sum, { y }) => sum + y, 0);
  const tiles = passes.tiles(to.plane, haloX, haloY);
  const planes = [0, 1].map(() =>
    passes.scratch(STORAGE_FOR[combining], traits, tiles[0].width + haloX, tiles[0].height + haloY),
  );
  const taps = stencils.map((stencil) => passes.taps(stencil, combining, planes[0]));

  for (const tile of tiles) {
    let plane = planes[0].cropped(tile.width + haloX, tile.height + haloY);
    passes.read(plane, from, tile.x - chain.shiftX, tile.y - chain.shiftY);
    for (let i = 0; i < taps.length; i++) {
      const next = planes[(i + 1) % 2].cropped(plane.width - reaches[i].x, plane.height - reaches[i].y);
      passes.combine(next, plane, taps[i]);
      plane = next;
    }
    if (finish) passes.map(partOfTarget(to, tile), padded(plane), finish);
    else passes.write(partOfTarget(to, tile), plane);
  }
}

export function convolutionChain(passes: Passes, convolution: Convolution, traits: number): Chain {
  const { weights, bias } = convolution;
  const { width, shiftX, shiftY } = convolution.window;
  const chain = { combining: Combining.FloatSum, traits, shiftX, shiftY };
  const apart = convolution.premultipliesBias && bias !== 0;
  const stencils =
    'grid' in weights
      ? [gridStencil(weights.grid, width, apart ? 0 : bias)]
      : [gridStencil(weights.alongY, 1), gridStencil(weights.alongX, width, apart ? 0 : bias)];
  if (!apart) return { ...chain, stencils };
  const table = passes.floatTable([bias]);
  return { ...chain, stencils, finish: { kind: PixelOperation.Bias, operands: traits, result: traits, table } };
}

/** Offsets that widen a window fourfold at each pass, until it is `size`. Overlaps do not change an extreme. */
function widenings(size: number): number[][] {
  const passes = [];
  for (let covered = 1; covered < size; covered *= MORPHOLOGY_TAPS) {
    const taps = Math.min(MORPHOLOGY_TAPS, Math.ceil(size / covered));
    passes.push(Array.from({ length: taps }, (_, i) => Math.min(i * covered, size - covered)));
  }
  return passes;
}

export function morphologyChain({ width, height, shiftX, shiftY }: Window, greatest: boolean, traits: number): Chain {
  const stencils = [
    ...widenings(height).map((y) => ({ x: y.map(() => 0), y, weights: y.map(() => 1) })),
    ...widenings(width).map((x) => ({ x, y: x.map(() => 0), weights: x.map(() => 1) })),
  ];
  return { stencils, combining: greatest ? Combining.Greatest : Combining.Least, traits, shiftX, shiftY };
}
