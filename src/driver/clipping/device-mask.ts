// A mask in system memory. Only one rectangle of it is stored, and the rest is all 0 or all 255. So a mask is free until
// it is used, clearing or filling it is free, and other operations cost as much as the area that they touch.
import type { Heap } from '../../gpgpu-sim/heap.js';
import { MASK_COLUMN_BYTES, MaskOperation } from '../../kernels/shared/masks.js';
import { STRIP_ROWS } from '../../kernels/shared/tiles.js';
import type { CommandMemory } from '../memory/command-memory.js';
import type { Mask } from './mask.js';
import { covers, enclosing, intersect, toWholeBlocks, without } from '../rects.js';
import type { Rect } from '../renderer.js';

export const SHUT = 0;
export const OPEN = 255;

/** Writes one value to a rectangle of the mask's storage. */
export type Fill = (area: Rect, value: number) => void;

export class DeviceMask implements Mask {
  /** The value outside `stored`: `SHUT` or `OPEN`. */
  background = OPEN;
  stored: Rect | undefined = undefined;
  /** What the storage has room for. */
  readonly padded: Rect;
  /** The bytes from one strip to the next. */
  readonly stride: number;
  private storage: number | undefined = undefined;
  private spareStorage: number | undefined = undefined;

  constructor(
    private readonly system: Heap,
    readonly region: Rect,
  ) {
    this.padded = toWholeBlocks(region);
    this.stride = this.padded.width * MASK_COLUMN_BYTES;
  }

  get address(): number {
    return (this.storage ??= this.system.allocate(this.bytes));
  }

  /** Where new values can be written while the old ones are read. */
  get spareAddress(): number {
    return (this.spareStorage ??= this.system.allocate(this.bytes));
  }

  private get bytes(): number {
    return (this.stride * this.padded.height) / STRIP_ROWS;
  }

  /** Whether the operation leaves the background as it is, whatever it is combined with. */
  keepsBackground(operation: MaskOperation): boolean {
    return operation !== MaskOperation.Set && this.background === (operation === MaskOperation.Union ? OPEN : SHUT);
  }

  swapStorage(): void {
    [this.storage, this.spareStorage] = [this.spareStorage, this.storage];
  }

  reset(background: number, stored?: Rect): void {
    this.background = background;
    this.stored = stored;
  }

  /** Makes the stored rectangle take in `area`. If that is about to be `overwritten`, its values may be anything. */
  store(area: Rect, fill: Fill, overwritten = false): void {
    const grown = enclosing(this.stored, area);
    for (const gained of without(grown, this.stored)) {
      for (const part of overwritten ? without(gained, area) : [gained]) fill(part, this.background);
    }
    this.stored = grown;
  }

  set(area: Rect, value: number, fill: Fill): void {
    const part = intersect(value === this.background ? this.stored : this.region, area);
    if ((value === SHUT || value === OPEN) && covers(area, this.region)) {
      this.reset(value);
    } else if (value === this.background && this.stored && covers(area, this.stored)) {
      this.stored = undefined;
    } else if (part) {
      // Filling first leaves the mask as it was if there is no memory for it.
      fill(part, value);
      this.store(part, fill, true);
    }
  }

  /** Sets all but `area` to `SHUT` or `OPEN`. */
  surround(area: Rect, value: number, fill: Fill): void {
    if (value !== this.background) this.store(area, fill);
    this.reset(value, intersect(this.stored, area));
  }

  /** Gives its memory back once the launches that `memory` serves are complete. */
  free(memory: CommandMemory): void {
    for (const address of [this.storage, this.spareStorage]) {
      if (address !== undefined) memory.freeLater(this.system, address, this.bytes);
    }
  }
}
