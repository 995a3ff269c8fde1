import type { Renderer } from '../driver/renderer.js';
import { HandleTable } from './handles.js';
import type { PaintObject } from './objects/paint.js';
import type { PathObject } from './objects/path.js';

/** What contexts can have in common: their objects, and the renderer that holds those objects' device memory. */
export class ShareGroup {
  readonly objects = new HandleTable();
  /** Destroyed objects that the next ones take over, since many programs make a path and a paint for each shape. */
  readonly sparePaths: PathObject[] = [];
  readonly sparePaints: PaintObject[] = [];
  members = 0;

  constructor(readonly renderer: Renderer) {}

  join(): void {
    this.members++;
  }

  /** The last context to leave gives all device memory back. */
  leave(): void {
    if (--this.members === 0) this.renderer.close();
  }
}
