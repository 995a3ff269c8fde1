// A pattern as an OpenVG paint: one tile is drawn into an image, at the size that it has on the target.
import { VG } from '../../vg-api/constants.js';
import type { VGPaint } from '../../vg-api/handles.js';
import { type Affine, compose, IDENTITY, invert, multiply, scalesOf, scaling } from '../affine.js';
import { unitSquareTo } from '../bounds.js';
import type { Pattern } from '../paint.js';
import type { Painter } from './painter.js';
import { createLayer } from './targets.js';

const LONGEST_TILE_PX = 4096;

const toSide = (pixels: number): number => Math.min(Math.max(1, Math.round(pixels)), LONGEST_TILE_PX);

export class BoundPattern {
  readonly handle: VGPaint;
  private drawnAs = '';

  constructor(
    private readonly painter: Painter,
    private readonly pattern: Pattern,
  ) {
    const { vg } = painter;
    this.handle = vg.createPaint();
    vg.setParameteri(this.handle, VG.PAINT_TYPE, VG.PAINT_TYPE_PATTERN);
    vg.setParameteri(this.handle, VG.PAINT_PATTERN_TILING_MODE, VG.TILE_REPEAT);
  }

  /** Draws the tile if its size or opacity has changed. Returns the transform from its pixels to the shape. */
  prepare(shapeToPixels: Affine, opacity: number): Affine {
    const { painter, pattern } = this;
    const { content, tile, transform = IDENTITY } = pattern;
    const scales = scalesOf(multiply(shapeToPixels, transform));
    const [width, height] = [toSide(tile.width * scales.x), toSide(tile.height * scales.y)];
    const fromTilePixels = compose(unitSquareTo(tile), [1, 0, 0, -1, 0, 1], scaling(1 / width, 1 / height));
    const toTilePixels = invert(fromTilePixels);
    const drawnAs = `${width} ${height} ${opacity}`;
    if (toTilePixels && drawnAs !== this.drawnAs) {
      const layer = createLayer(painter.vg, width, height);
      painter.vg.paintPattern(this.handle, VG.INVALID_HANDLE);
      painter.within(layer, () => painter.draw(content, toTilePixels, opacity));
      painter.vg.paintPattern(this.handle, layer.image);
      painter.vg.destroyImage(layer.image);
      this.drawnAs = drawnAs;
    }
    return multiply(transform, fromTilePixels);
  }
}
