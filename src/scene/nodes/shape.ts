// A node that fills and strokes one outline.
import { strokeReach, type StrokeStyle } from '../../geometry/stroke-style.js';
import { tessellateFill, tessellateStroke } from '../../geometry/tessellator.js';
import type { Affine } from '../affine.js';
import { inflate, type Rect } from '../bounds.js';
import type { Painter } from '../drawing/painter.js';
import type { Geometry } from '../geometry.js';
import type { Fill, Stroke } from '../paint.js';
import { strokeStyleOf } from '../stroke-style.js';
import { applyOptions, type NodeOptions, SceneNode } from './node.js';

export interface ShapeOptions extends NodeOptions {
  readonly fill?: Fill;
  readonly stroke?: Stroke;
  readonly antialiased?: boolean;
}

export class Shape extends SceneNode {
  fill: Fill | undefined = undefined;
  antialiased = true;
  private ownStroke: Stroke | undefined = undefined;
  private pen: StrokeStyle | undefined = undefined;

  /** Shapes that have the same geometry share its path and its tessellation. */
  constructor(
    private ownGeometry: Geometry,
    options?: ShapeOptions,
  ) {
    super();
    if (options) applyOptions(this, options);
  }

  get geometry(): Geometry {
    return this.ownGeometry;
  }

  set geometry(geometry: Geometry) {
    this.ownGeometry = geometry;
    this.changed();
  }

  /** It is drawn over the fill. */
  get stroke(): Stroke | undefined {
    return this.ownStroke;
  }

  set stroke(stroke: Stroke | undefined) {
    this.ownStroke = stroke;
    this.pen = stroke && strokeStyleOf(stroke);
    this.changed();
  }

  get fadesByParts(): boolean {
    return this.fill === undefined || this.ownStroke === undefined;
  }

  outlineBounds(transform?: Affine): Rect | undefined {
    return this.ownGeometry.bounds(transform);
  }

  paint(painter: Painter, toPixels: Affine, opacity: number): void {
    painter.drawShape(this, this.pen, toPixels, opacity);
  }

  protected measure(): Rect | undefined {
    const { hull } = this.ownGeometry;
    return hull && this.pen ? inflate(hull, strokeReach(this.pen)) : hull;
  }

  protected pickContent(x: number, y: number, tolerance: number, asClip: boolean): SceneNode | undefined {
    const { geometry, fill, pen } = this;
    if (fill ?? asClip) {
      const winding = tessellateFill(geometry, tolerance).windingAt(x, y);
      if ((fill?.rule === 'evenodd' ? winding & 1 : winding) !== 0) return this;
    }
    return pen && !asClip && tessellateStroke(geometry, pen, tolerance).windingAt(x, y) !== 0 ? this : undefined;
  }
}
