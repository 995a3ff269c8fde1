// Scissoring and masking, for one draw at a time: whether any of it is left, and the clip that tiles will obey.
import { Clip, type Draw } from '../../kernels/generated/layouts.js';
import { DrawFlags } from '../../kernels/shared/tiles.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { Placement } from '../batches/placement.js';
import type { Rect } from '../renderer.js';
import { ScissorTable } from './scissor-table.js';
import type { Scissor } from './scissor.js';
import type { DeviceSurface } from '../surface.js';

export class Clipping {
  /** Whether the draw needs `apply`. One that lies inside a lone scissor rectangle does not. */
  needed = false;
  // The pixels that the draw can change.
  private left = 0;
  private right = 0;
  private bottom = 0;
  private top = 0;
  /** Undefined unless it has several rectangles. */
  private scissor: Scissor | undefined = undefined;
  private mask = 0;
  private table: ScissorTable | undefined = undefined;
  private readonly clip: Clip;

  constructor(private readonly queue: CommandQueue) {
    this.clip = new Clip(queue.gpu.memory);
  }

  get isMasked(): boolean {
    return this.mask !== 0;
  }

  get window(): Rect {
    const { left, right, bottom, top } = this;
    return { x: left, y: bottom, width: right - left, height: top - bottom };
  }

  /** Starts on a draw that has been placed. False if none of it is left. */
  admit({ region }: DeviceSurface, placement: Placement, scissor: Scissor | undefined): boolean {
    this.left = Math.max(-placement.minusLeft | 0, region.x);
    this.right = Math.min(placement.right, region.x + region.width);
    this.bottom = Math.max(-placement.minusBottom | 0, region.y);
    this.top = Math.min(placement.top, region.y + region.height);
    this.needed = false;
    this.scissor = undefined;
    this.mask = 0;
    if (scissor === undefined) return this.cutTo(region);
    if (!this.cutTo(scissor.bounds)) return false;
    return scissor.rects.length === 1 || this.cutToSeveral(scissor);
  }

  /** False if nothing is left. */
  cutTo(rect: Rect | undefined): boolean {
    if (rect === undefined) return false;
    const { left, right, bottom, top } = this;
    this.left = Math.max(left, rect.x);
    this.right = Math.min(right, rect.x + rect.width);
    this.bottom = Math.max(bottom, rect.y);
    this.top = Math.min(top, rect.y + rect.height);
    this.needed ||= this.left > left || this.right < right || this.bottom > bottom || this.top < top;
    return this.left < this.right && this.bottom < this.top;
  }

  /** The mask at `address` holds values for all of the window. */
  maskBy(address: number): void {
    this.mask = address;
    this.needed = true;
  }

  /** Spares the draw's work item the strips that the draw cannot change. Other draws may still bring them in. */
  narrow(placement: Placement): void {
    placement.minusBottom = -this.bottom;
    placement.top = this.top;
  }

  /** Gives the draw its clip. */
  apply(draw: Draw, surface: DeviceSurface): void {
    const clip = this.clip.at(this.queue.memory.allocate(Clip.BYTES));
    clip.left = this.left;
    clip.right = this.right;
    clip.bottom = this.bottom;
    clip.top = this.top;
    clip.strips = this.scissor ? this.tableOf(this.scissor, surface).address : 0;
    clip.mask = this.mask;
    draw.clip = clip.address;
    draw.flags |= DrawFlags.Clipped;
  }

  /** A small draw seldom meets more than one of the rectangles, and then it needs no table. */
  private cutToSeveral(scissor: Scissor): boolean {
    const { left, right, bottom, top } = this;
    let met: Rect | undefined;
    for (const rect of scissor.rects) {
      if (rect.x >= right || rect.y >= top || rect.x + rect.width <= left || rect.y + rect.height <= bottom) continue;
      if (met) {
        this.scissor = scissor;
        return (this.needed = true);
      }
      met = rect;
    }
    return this.cutTo(met);
  }

  private tableOf(scissor: Scissor, surface: DeviceSurface): ScissorTable {
    const { table } = this;
    if (table?.scissor === scissor && table.surface === surface) return table;
    this.table = new ScissorTable(this.queue, scissor, surface);
    table?.discard();
    return this.table;
  }
}
