// A pattern as an OpenVG paint: one tile is drawn into an image, at the size that it has on the target.
import { VG } from '../../vg-api/constants.js';
import type { VGPaint } from '../../vg-api/handles.js';
import { type Affine, IDENTITY, invert, multiply, scalesOf, translation } from '../affine.js';
import { intersect, type Rect, roundOut, transformRect } from '../bounds.js';
import type { Pattern } from '../paint.js';
import type { Painter } from './painter.js';
import { createLayer } from './targets.js';

/** Of a longer tile, only the part in view is drawn. */
const LONGEST_WHOLE_TILE_PX = 2048;
const LONGEST_IMAGE_PX = 16_384;
/** Tiles are spaced by whole pixels, which keeps them sharp, if that moves none of those in view farther than this. */
const MOST_DRIFT_PX = 0.5;
/** Keeps interpolation at the edge of the view from wrapping round. */
const MARGIN_PX = 2;

/** How the image lies along one axis of the pattern. */
interface Span {
  /** The part of the pattern that the image holds. */
  readonly start: number;
  readonly length: number;
  readonly pixels: number;
  /** The distance at which it repeats. */
  readonly period: number;
  /** How far to move the content for each tile that the image has a part of. */
  readonly shifts: readonly number[];
}

/** The tile runs from `start` for `length`, and the pattern is needed from `from` to `to`. */
function spanOf(start: number, length: number, from: number, to: number, scale: number): Span {
  const toPixels = (distance: number): number => Math.min(Math.max(1, Math.round(distance * scale)), LONGEST_IMAGE_PX);
  if (length * scale > LONGEST_WHOLE_TILE_PX && to - from < length) {
    const first = from - MARGIN_PX / scale;
    const needed = to - from + (2 * MARGIN_PX) / scale;
    const shift = Math.floor((first - start) / length) * length;
    return { start: first, length: needed, pixels: toPixels(needed), period: needed, shifts: [shift, shift + length] };
  }
  const pixels = toPixels(length);
  const tilesAway = Math.max(start - from, to - start) / length;
  const snaps = Math.abs(pixels - length * scale) * tilesAway <= MOST_DRIFT_PX;
  return { start, length, pixels, period: snaps ? pixels / scale : length, shifts: [0] };
}

/** From the image's pixels, whose row 0 is the lowest, to a rectangle of the pattern. */
function imageOnto(across: Span, down: Span, extent: 'length' | 'period'): Affine {
  return [across[extent] / across.pixels, 0, 0, -down[extent] / down.pixels, across.start, down.start + down[extent]];
}

export class BoundPattern {
  readonly handle: VGPaint;
  /** Of the image. */
  bytes = 0;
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

  /**
   * Draws the image, unless it already suits a shape with these bounds. Returns the transform from its pixels to the
   * shape, or undefined if nothing of the pattern can show.
   */
  prepare(bounds: Rect, shapeToPixels: Affine, opacity: number): Affine | undefined {
    const { tile, transform = IDENTITY } = this.pattern;
    const toPixels = multiply(shapeToPixels, transform);
    const fromPixels = invert(toPixels);
    const scales = scalesOf(toPixels);
    // Every tile of a surface must space the pattern alike. But a long image is made only where it shows.
    const { view, wholeView } = this.painter.target;
    const isLong = Math.max(tile.width * scales.x, tile.height * scales.y) > LONGEST_WHOLE_TILE_PX;
    const visible = intersect(transformRect(bounds, shapeToPixels), isLong ? view : wholeView);
    if (!fromPixels || !visible) return undefined;
    const { x, y, width, height } = transformRect(visible, fromPixels);
    const across = spanOf(tile.x, tile.width, x, x + width, scales.x);
    const down = spanOf(tile.y, tile.height, y, y + height, scales.y);
    const revision = this.painter.revisionOf(this.pattern.content);
    const drawnAs = [revision, opacity, across.start, across.pixels, down.start, down.pixels].join();
    if (drawnAs !== this.drawnAs) this.drawImage(across, down, opacity);
    this.drawnAs = drawnAs;
    return multiply(transform, imageOnto(across, down, 'period'));
  }

  private drawImage(across: Span, down: Span, opacity: number): void {
    const { painter, pattern } = this;
    const layer = createLayer(painter.vg, across.pixels, down.pixels);
    const toImage = invert(imageOnto(across, down, 'length')) ?? IDENTITY;
    painter.within(layer, () => {
      for (const shift of across.shifts.flatMap((x) => down.shifts.map((y) => translation(x, y)))) {
        const toPixels = multiply(toImage, shift);
        const part = intersect(roundOut(transformRect(pattern.tile, toPixels)), layer.view);
        if (part) painter.scissored(part, () => painter.draw(pattern.content, toPixels, opacity));
      }
    });
    this.bytes = 4 * across.pixels * down.pixels;
    painter.vg.paintPattern(this.handle, layer.image);
    painter.vg.destroyImage(layer.image);
  }
}
