// The view of a scene: which point of it is in the middle of the surface, how large, and how it is turned.
import { type Affine, compose, type Point, rotation, scaling, translation } from './affine.js';
import type { Rect } from './bounds.js';

export class Camera {
  /** Undefined keeps the scene's origin where it starts: at the top left of the surface, if nothing else is set. */
  centre: Point | undefined = undefined;
  /** Pixels to a unit of the scene. */
  zoom = 1;
  /** In degrees. The scene appears to turn the other way. */
  angle = 0;

  /** Shows all of a rectangle of the scene, upright and as large as a surface of this size allows. */
  frame({ x, y, width, height }: Rect, surface: { readonly width: number; readonly height: number }): void {
    this.centre = { x: x + width / 2, y: y + height / 2 };
    this.zoom = Math.min(surface.width / width, surface.height / height);
    this.angle = 0;
  }

  /** From the scene to the pixels of a surface of this size, counted from its top left. */
  view(width: number, height: number): Affine {
    const { centre } = this;
    const lens = compose(scaling(this.zoom), rotation(-this.angle));
    return centre ? compose(translation(width / 2, height / 2), lens, translation(-centre.x, -centre.y)) : lens;
  }
}
