import { BLOCK_COLUMNS, STRIP_ROWS } from '../kernels/shared/tiles.js';
import type { CommandMemory } from './memory/command-memory.js';
import { DeviceMask } from './clipping/device-mask.js';
import type { PixelFormat } from './pixel-format.js';
import type { Gpu } from './program.js';
import type { Raster } from './raster.js';
import { toWholeBlocks } from './rects.js';
import type { Rect, Surface, SurfaceShape } from './renderer.js';
import { sharedTilePlan, type TilePlan } from './batches/tile-plan.js';
import { ImageCopies } from './images/image-copies.js';

const CACHE_LINE_BYTES = 64;

/**
 * The pixels of a surface or an image, in system memory. The region is padded to whole blocks, so that no kernel meets a
 * part of one.
 */
export class DeviceSurface implements Surface {
  readonly width: number;
  readonly height: number;
  readonly format: PixelFormat;
  readonly region: Rect;
  /** The padded region's columns and strips. */
  readonly left: number;
  readonly right: number;
  readonly firstStrip: number;
  readonly strips: number;
  /** The padded right edge of the whole surface. */
  readonly columnLimit: number;
  /** The kernels transform in floats, which is precise enough while no term of the sum is larger than this. */
  readonly guardBand: number;
  /** The address that pixel (0, 0) would have, modulo 2^32. */
  readonly origin: number;
  /** The region, without its padding. */
  readonly raster: Raster;
  readonly copies: ImageCopies;
  /** The allocation. */
  private readonly storage: number;
  private readonly bytes: number;
  private usedMask: DeviceMask | undefined = undefined;
  private tilePlan: TilePlan | undefined = undefined;
  private generalTilePlan: TilePlan | undefined = undefined;

  /**
   * An image's pixels start as zeros, and are never packed. A surface's are undefined at first.
   * With a `lender`, whose padded size is the same, it has that one's pixels and is never freed.
   */
  constructor(
    private readonly gpu: Gpu,
    { width, height, format, region }: SurfaceShape,
    isImage = false,
    lender?: DeviceSurface,
  ) {
    this.width = width;
    this.height = height;
    this.format = format;
    this.region = region;
    const padded = toWholeBlocks(region);
    this.left = padded.x;
    this.right = padded.x + padded.width;
    this.firstStrip = padded.y / STRIP_ROWS;
    this.strips = padded.height / STRIP_ROWS;
    this.guardBand = 8192 + 2 * Math.max(width, height);
    this.columnLimit = Math.ceil(width / BLOCK_COLUMNS) * BLOCK_COLUMNS;

    const packed565 = !isImage && format.depths[1] === 6;
    const pixelBytes = packed565 ? 2 : 4;
    const rowBytes = Math.ceil(((this.right - this.left) * pixelBytes) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    // Rows that are a power of two apart would compete for the same sets of the host's cache.
    const stride = rowBytes % 2048 === 0 ? rowBytes + CACHE_LINE_BYTES : rowBytes;
    this.bytes = stride * this.strips * STRIP_ROWS;
    this.storage =
      lender?.storage ?? (isImage ? gpu.system.allocateZeroed(this.bytes) : gpu.system.allocate(this.bytes));
    const origin = this.storage - this.firstStrip * STRIP_ROWS * stride - this.left * pixelBytes;
    const address = origin + region.y * stride + region.x * pixelBytes;
    this.copies = lender?.copies ?? new ImageCopies(gpu.system, this.bytes);
    this.origin = origin >>> 0;
    this.raster = { address, stride, width: region.width, height: region.height, format, packed565 };
  }

  get mask(): DeviceMask {
    return (this.usedMask ??= new DeviceMask(this.gpu.system, this.region));
  }

  /** Made when it is first drawn into, which most images never are. */
  get plan(): TilePlan {
    return (this.tilePlan ??= sharedTilePlan(this.gpu.machine, this.right - this.left, false));
  }

  /** The same, with room for the general pipeline. In a small LMB, that makes the tiles narrower. */
  get generalPlan(): TilePlan {
    return (this.generalTilePlan ??= sharedTilePlan(this.gpu.machine, this.right - this.left, true));
  }

  /** Gives its memory back once the launches that `memory` serves are complete. */
  free(memory: CommandMemory): void {
    this.copies.free(memory);
    memory.freeLater(this.gpu.system, this.storage, this.bytes);
    this.usedMask?.free(memory);
  }
}

/** The API knows a surface only by its shape, but every one that it has came from this renderer. */
export function onDevice(surface: Surface): DeviceSurface {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- a check would cost every draw
  return surface as DeviceSurface;
}
