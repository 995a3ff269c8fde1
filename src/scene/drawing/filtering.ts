// Gives a filter its layer: upright, at the target's resolution, and no larger than the view has need of.
import { enclosing } from '../../driver/rects.js';
import { MAX_SURFACE_SIDE } from '../../driver/renderer.js';
import type { Enum } from '../../vg-api/constants.js';
import type { VGImage } from '../../vg-api/handles.js';
import { type Affine, IDENTITY, invert, multiply, scalesOf, scaling, translation } from '../affine.js';
import { inflate, intersect, type Rect, roundOut, transformRect } from '../bounds.js';
import type { Filter } from '../filter.js';
import type { SceneNode } from '../nodes/node.js';
import { backdropOf, beneathOf, drawBackdrop } from './backdrop.js';
import type { Painter } from './painter.js';
import { type Beneath, createImage, type Extent, extentOf, fromImage, type Target, targetOf } from './targets.js';

/** A layer that would be larger is filtered at a lower resolution. */
const LONGEST_SIDE_PX = 16_000;
const MOST_PIXELS = 2 ** 26;
/** However far a filter reaches, its layer takes in no more than this around the view, or twice the view's size. */
const WIDEST_MARGIN_PX = 1024;
/** Unless the layer stays this small, as it does for a shadow that is cast from far to one side. */
const SMALL_LAYER_PX = 2 ** 22;
const FARTHEST_MARGIN_PX = 15_000;
/** All of a length, but for rounding. */
const WHOLE = 1 - 1e-9;

export function drawFiltered(
  painter: Painter,
  node: SceneNode,
  filter: Filter,
  toPixels: Affine,
  opacity: number,
): void {
  const { target } = painter;
  const placed = placeLayer(node.bounds, filter, toPixels, target);
  const fromLayer = placed && invert(placed.transform);
  if (!placed || !fromLayer) return;

  const { vg } = painter;
  if (placed.approximate && painter.drawsTile) {
    throw new RangeError('a filter reaches too far to be drawn in tiles without seams: ask for a smaller picture');
  }
  const { extent, transform, resampled } = placed;
  const { x, y, width, height } = extent.region;
  const images: VGImage[] = [];
  const newImage = (format?: Enum<'VGImageFormat'>): VGImage => {
    const image = createImage(vg, extent.region, format);
    images.push(image);
    return image;
  };
  const toTarget = resampled ? multiply(toPixels, fromLayer) : placed.offset;
  const fromTarget = invert(toTarget) ?? IDENTITY;
  const render = (draw: () => void, beneath?: Beneath): VGImage => {
    const layer = targetOf(newImage(), extent, beneath);
    painter.within(layer, draw);
    return layer.image;
  };

  try {
    const result = filter.apply({
      vg,
      width,
      height,
      transform: multiply(translation(-x, -y), transform),
      source: render(() => node.paint(painter, transform, 1), beneathOf(painter, node, fromTarget)),
      createImage: newImage,
      render(other) {
        painter.resume();
        return render(() => painter.draw(other, transform, 1));
      },
      backdrop() {
        painter.resume();
        const behind = backdropOf(painter, filter, fromTarget);
        return render(() => drawBackdrop(painter, behind, resampled));
      },
    });
    painter.resume();
    painter.drawImage(result, multiply(toTarget, fromImage(extent)), opacity, resampled);
  } finally {
    for (const image of images) vg.destroyImage(image);
  }
}

interface PlacedLayer {
  readonly extent: Extent;
  readonly transform: Affine;
  /** Whether the layer's pixels are other than the target's. If they are the target's, `offset` places them. */
  readonly resampled: boolean;
  readonly offset: Affine;
  /** Whether it lacks resolution, or sources that the filter reaches. What it lacks then depends on the view. */
  readonly approximate: boolean;
}

function placeLayer(
  region: Rect | undefined,
  { reach }: Filter,
  toPixels: Affine,
  { view, wholeView }: Target,
): PlacedLayer | undefined {
  const fromPixels = invert(toPixels);
  if (!region || !fromPixels) return undefined;
  const scales = scalesOf(toPixels);
  const marginsUpTo = (pixels: number): number[] => [
    Math.min(reach.x, pixels / scales.x),
    Math.min(reach.y, pixels / scales.y),
  ];
  const neededWith = (pixels: Rect, [x, y]: number[]): Rect | undefined =>
    intersect(region, inflate(transformRect(pixels, fromPixels), x, y));
  const marginsAround = (pixels: Rect): number[] => {
    const far = marginsUpTo(FARTHEST_MARGIN_PX);
    const { width = 0, height = 0 } = neededWith(pixels, far) ?? {};
    const [columns, rows] = [width * scales.x, height * scales.y];
    if (columns * rows <= SMALL_LAYER_PX && Math.max(columns, rows) <= LONGEST_SIDE_PX) return far;
    return marginsUpTo(Math.max(WIDEST_MARGIN_PX, 2 * pixels.width, 2 * pixels.height));
  };
  const neededFor = (pixels: Rect): Rect | undefined => neededWith(pixels, marginsAround(pixels));
  const needed = neededFor(view);
  if (!needed) return undefined;

  const [across, down] = [needed.width * scales.x, needed.height * scales.y];
  const shrink = Math.min(1, LONGEST_SIDE_PX / Math.max(across, down), Math.sqrt(MOST_PIXELS / (across * down)));
  const resampled = shrink < 1 || toPixels[1] !== 0 || toPixels[2] !== 0 || toPixels[0] < 0 || toPixels[3] > 0;
  const upright = resampled ? scaling(shrink * scales.x, -shrink * scales.y) : toPixels;
  const part = roundOut(transformRect(needed, upright));
  if (part.width < 1 || part.height < 1) return undefined;
  const untiled = enclosing(part, roundOut(transformRect(neededFor(wholeView) ?? needed, upright)));
  const whole = Math.max(untiled.width, untiled.height) <= MAX_SURFACE_SIDE ? untiled : part;
  const [marginX, marginY] = marginsAround(view);
  const cutAcross = marginX < reach.x && needed.width < WHOLE * region.width;
  const cutDown = marginY < reach.y && needed.height < WHOLE * region.height;
  return {
    extent: extentOf(whole, part),
    transform: multiply(translation(-whole.x, -whole.y), upright),
    resampled,
    offset: translation(whole.x, whole.y),
    approximate: shrink < 1 || cutAcross || cutDown,
  };
}
