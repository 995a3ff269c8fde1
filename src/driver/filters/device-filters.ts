// Image filters on the device: each as a short series of passes.
import { Displacement } from '../../kernels/generated/layouts.js';
import { PixelOperation, Storage } from '../../kernels/shared/filters.js';
import { FormatTrait } from '../../kernels/shared/pixels.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type * as Filter from './filter.js';
import type { Image } from '../images/image.js';
import { blur } from './blur.js';
import { lightingTable } from './lights.js';
import { noiseTable } from './noise.js';
import { Passes } from './passes.js';
import { padded, partOfTarget, sourcePlane, targetOver, tiledSource, traitsOf, unmasked } from './plane.js';
import { applyChain, convolutionChain, morphologyChain } from './stencils.js';

const LOOKUP_ENTRIES = 256;

/** What filters need from the rest of the driver. */
export interface FilterHost {
  readonly queue: CommandQueue;
  flush(): void;
  /** Runs an action that allocates, and runs it again if that took making room. */
  withMemory(action: () => void): void;
}

export class DeviceFilters implements Filter.FilterRenderer {
  constructor(private readonly host: FilterHost) {}

  colourMatrix(to: Filter.FilterTarget, from: Image, matrix: readonly number[]): void {
    this.run((passes) => {
      const traits = traitsOf(to.format);
      const table = passes.floatTable(matrix);
      const operation = { kind: PixelOperation.ColourMatrix, operands: traits, result: traits, table };
      passes.map(targetOver(to, from), padded(sourcePlane(from, to.format)), operation);
    });
  }

  convolve(to: Filter.FilterTarget, from: Filter.TiledImage, convolution: Filter.Convolution): void {
    this.run((passes) => {
      const chain = convolutionChain(passes, convolution, traitsOf(to.format));
      applyChain(passes, targetOver(to, from.image), tiledSource(from, to.format), chain);
    });
  }

  blur(to: Filter.FilterTarget, from: Filter.TiledImage, deviationX: number, deviationY: number): void {
    this.run((passes) => {
      const source = tiledSource(from, to.format);
      blur(passes, targetOver(to, from.image), source, [deviationX, deviationY], traitsOf(to.format));
    });
  }

  lookUp(
    to: Filter.FilterTarget,
    from: Image,
    tables: readonly ArrayLike<number>[],
    output: Filter.FilterFormat,
  ): void {
    this.run((passes) => {
      const table = passes.table(tables.length * LOOKUP_ENTRIES);
      tables.forEach((entries, channel) => passes.memory.u8.set(entries, table + channel * LOOKUP_ENTRIES));
      lookUpBytes(passes, to, from, PixelOperation.Lookup, table, traitsOf(output));
    });
  }

  lookUpSingle(
    to: Filter.FilterTarget,
    from: Image,
    words: ArrayLike<number>,
    channel: number,
    output: Filter.FilterFormat,
  ): void {
    this.run((passes) => {
      const table = passes.table(4 * (LOOKUP_ENTRIES + 1));
      const view = new DataView(passes.memory.u8.buffer, table);
      // A stored pixel is an RGBA_8888 word with its most significant byte first.
      for (let i = 0; i < LOOKUP_ENTRIES; i++) view.setUint32(4 * i, words[i]);
      view.setUint32(4 * LOOKUP_ENTRIES, channel, true);
      lookUpBytes(passes, to, from, PixelOperation.LookupSingle, table, traitsOf(output));
    });
  }

  morph(to: Filter.FilterTarget, from: Filter.TiledImage, window: Filter.Window, greatest: boolean): void {
    this.run((passes) => {
      const chain = morphologyChain(window, greatest, traitsOf(to.format));
      applyChain(passes, targetOver(to, from.image), tiledSource(from, to.format), chain);
    });
  }

  arithmetic(to: Filter.FilterTarget, first: Image, second: Image, factors: readonly number[]): void {
    this.run((passes) => {
      passes.map(targetOver(to, first, second), padded(sourcePlane(first, to.format)), {
        kind: PixelOperation.Arithmetic,
        operands: traitsOf(to.format),
        result: traitsOf(to.format),
        table: passes.floatTable(factors),
        second: sourcePlane(second, to.format),
      });
    });
  }

  displace(
    to: Filter.FilterTarget,
    from: Image,
    map: Image,
    scales: readonly number[],
    channels: readonly number[],
  ): void {
    this.run((passes) => {
      const table = new Displacement(passes.memory, passes.table(Displacement.BYTES));
      [table.scaleX, table.scaleY] = scales;
      [table.channelX, table.channelY] = channels;
      const second = sourcePlane(from, to.format);
      passes.map(targetOver(to, from, map), padded(sourcePlane(map, to.format)), {
        kind: PixelOperation.Displace,
        operands: traitsOf(to.format) & FormatTrait.Linear,
        result: second.traits,
        table: table.address,
        second,
      });
    });
  }

  light(to: Filter.FilterTarget, heights: Image, scene: Filter.Scene): void {
    this.run((passes) => {
      const kind = scene.specularExponent === undefined ? PixelOperation.DiffuseLight : PixelOperation.SpecularLight;
      const result = traitsOf(to.format) | FormatTrait.Premultiplied;
      const table = lightingTable(passes, scene, to.format.linear);
      const source = padded(sourcePlane(heights, to.format));
      passes.map(targetOver(to, heights), source, { kind, operands: result, result, table });
    });
  }

  turbulence(to: Filter.FilterTarget, turbulence: Filter.Turbulence): void {
    this.run((passes) => {
      const target = targetOver(to);
      const result = traitsOf(to.format) & FormatTrait.Linear;
      const table = noiseTable(passes, turbulence);
      passes.map(target, padded(target.plane), { kind: PixelOperation.Turbulence, operands: result, result, table });
    });
  }

  /** No filter changes its sources, so one that ran out of memory can start again. */
  private run(filter: (passes: Passes) => void): void {
    const { host } = this;
    host.flush();
    host.withMemory(() => filter(new Passes(host.queue)));
    host.queue.advance();
  }
}

/** Tables take bytes and give bytes, so an image that holds anything else goes through a scratch plane. */
function lookUpBytes(
  passes: Passes,
  to: Filter.FilterTarget,
  from: Image,
  kind: PixelOperation,
  table: number,
  result: number,
): void {
  const target = targetOver(to, from);
  const source = sourcePlane(from, to.format);
  const operands = traitsOf(to.format);
  const operation = { kind, operands, result, table };
  const readsDirectly = source.holdsBytesOf(operands);
  const writesDirectly = target.plane.holdsBytesOf(result) && (target.plane.missing | target.keptChannels) === 0;
  const tiles = passes.tiles(target.plane, 0, 0);
  const indices = passes.scratch(Storage.Bytes, operands, tiles[0].width, tiles[0].height);
  const entries = passes.scratch(Storage.Bytes, result, tiles[0].width, tiles[0].height);
  for (const tile of tiles) {
    const input = readsDirectly ? source.part(tile) : indices.cropped(tile.width, tile.height);
    const output = writesDirectly ? target.plane.part(tile) : entries.cropped(tile.width, tile.height);
    if (!readsDirectly) passes.read(input, padded(source), tile.x, tile.y);
    passes.map(unmasked(output), padded(input), operation);
    if (!writesDirectly) passes.write(partOfTarget(target, tile), output);
  }
}
