// The contexts that share objects, and what they share.

import type { Renderer } from '../driver/renderer.js';
import { trimScratch } from '../geometry/module.js';
import { Heap } from '../gpgpu-sim/heap.js';
import { processMemory } from '../gpgpu-sim/memory.js';
import type { ContextState } from './context-state.js';
import type { Context } from './context.js';
import { HandleTable } from './handles.js';
import type { PaintObject } from './objects/paint.js';
import type { PathObject } from './objects/path.js';
import type { ContextOptions } from './options.js';

export type ContextMaker = (state: ContextState, options: ContextOptions) => Context;

/** What contexts can have in common: their objects, and the renderer that holds those objects' device memory. */
export class ShareGroup {
  readonly objects = new HandleTable();
  /** Destroyed objects that the next ones take over, since many programs make a path and a paint for each shape. */
  readonly sparePaths: PathObject[] = [];
  readonly sparePaints: PaintObject[] = [];
  /** Holds the segments and coordinates of its paths. */
  readonly pathMemory = new Heap('System memory', processMemory(), processMemory().system);
  members = 0;

  constructor(
    readonly renderer: Renderer,
    /** Every member is of one kind, so that the calls of all are recorded, or sent to a server, if those of one are. */
    readonly makeContext: ContextMaker,
  ) {}

  join(): void {
    this.members++;
  }

  /** The last context to leave gives all device memory back. */
  leave(): void {
    if (--this.members > 0) return;
    this.pathMemory.release();
    trimScratch();
    this.renderer.close();
  }
}
