// A tree of nodes, bound to one context and seen through a camera.
import { Context } from '../vg-api/context.js';
import { invert, transformPoint } from './affine.js';
import { Camera } from './camera.js';
import { Painter } from './drawing/painter.js';
import { Group } from './nodes/group.js';
import type { SceneNode } from './nodes/node.js';

const PICKING_TOLERANCE_PX = 0.05;

export interface SceneOptions {
  /** Makes the first frame quicker and smaller, at the cost of the second, in which the paths are then made. */
  readonly drawnOnce?: boolean;
}

/** A scene's y runs down, as SVG's does. Its paths, paints and images are made when they first come into view. */
export class Scene {
  readonly camera = new Camera();
  private readonly painter: Painter;
  private isClosed = false;

  constructor(
    private readonly vg: Context,
    readonly root = new Group(),
    { drawnOnce = false }: SceneOptions = {},
  ) {
    this.painter = new Painter(vg, drawnOnce);
  }

  /** Draws over what the surface holds. It changes the context's target, scissoring, matrices, paints and modes. */
  draw(): void {
    if (this.isClosed) throw new Error('draw: the scene is closed');
    this.painter.drawFrame(this.root, ({ width, height }) => this.camera.view(width, height));
  }

  /** The topmost shape, bitmap or text that covers a point of the surface, in pixels from its top left. */
  pick(x: number, y: number): SceneNode | undefined {
    const toScene = invert(this.camera.view(this.vg.width, this.vg.height));
    const point = toScene && transformPoint(toScene, x, y);
    return point && this.root.pick(point.x, point.y, PICKING_TOLERANCE_PX / Math.abs(this.camera.zoom));
  }

  /** Destroys the scene's OpenVG objects. Closing the context does that too. Closing twice is harmless. */
  close(): void {
    if (!this.isClosed && !Context.stateOf(this.vg).closed) this.painter.release();
    this.isClosed = true;
  }
}
