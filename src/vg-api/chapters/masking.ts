import type { Rect } from '../../driver/renderer.js';
import { MaskOperation } from '../../kernels/shared/masks.js';
import {
  FILL_PATH,
  requireArea,
  requireInside,
  requirePaintModes,
  requireSide,
  STROKE_PATH,
  toInt,
} from '../arguments.js';
import { Chapter } from '../chapter.js';
import { type Bitfield, type Enum, VG } from '../constants.js';
import type { ContextState } from '../context-state.js';
import { illegalArgument, notOneOf } from '../errors.js';
import type { VGImage, VGMaskLayer, VGPath } from '../handles.js';
import { usableImage } from '../objects/image.js';
import { MaskLayerObject } from '../objects/mask-layer.js';
import { PathObject } from '../objects/path.js';

type Operation = Enum<'VGMaskOperation'>;

const OPERATIONS = new Map<number, MaskOperation>([
  [VG.CLEAR_MASK, MaskOperation.Clear],
  [VG.FILL_MASK, MaskOperation.Fill],
  [VG.SET_MASK, MaskOperation.Set],
  [VG.UNION_MASK, MaskOperation.Union],
  [VG.INTERSECT_MASK, MaskOperation.Intersect],
  [VG.SUBTRACT_MASK, MaskOperation.Subtract],
]);

/** Section 7.2: the surface's mask, which scales coverage while `VG.MASKING` is on, and mask layers. */
export class MaskingCalls extends Chapter {
  /**
   * Combines a rectangle of the mask with a layer, or with an image's alpha (or, if it has none, its red), whose lower
   * left corner goes to (`x`, `y`). `VG.CLEAR_MASK` and `VG.FILL_MASK` ignore `mask`. Scissoring does not apply.
   */
  mask(mask: VGImage | VGMaskLayer, operation: Operation, x: number, y: number, width: number, height: number): void {
    const { state } = this;
    const { objects, renderer, draw } = state;
    if (operation === VG.CLEAR_MASK || operation === VG.FILL_MASK) {
      fillMask(state, requireArea(x, y, width, height), operation);
      return;
    }
    const object = objects.find(mask);
    const source = object instanceof MaskLayerObject ? object : usableImage(objects, mask, 'mask');
    const combination = requireOperation(operation);
    const area = requireArea(x, y, width, height);
    if (!state.hasMask) return;
    const { masks } = renderer;
    if (source instanceof MaskLayerObject)
      masks.combine(masks.of(draw.surface), area, combination, source.values, 0, 0);
    else masks.combineImage(masks.of(draw.surface), area, combination, source.pixels);
  }

  /**
   * Combines the whole mask with the coverage that `drawPath` would give, once for each of the paint modes.
   *
   * @example
   * vg.renderToMask(path, VG.FILL_PATH, VG.SET_MASK);
   * vg.seti(VG.MASKING, VG.TRUE);
   */
  renderToMask(path: VGPath, paintModes: Bitfield<'VGPaintMode'>, operation: Operation): void {
    const { state } = this;
    const { objects, renderer, draw } = state;
    const drawable = objects.get(PathObject, path, 'path');
    requirePaintModes(paintModes);
    const combination = requireOperation(operation);
    if (operation === VG.CLEAR_MASK || operation === VG.FILL_MASK) {
      fillMask(state, draw.surface.region, operation);
    } else if (state.hasMask) {
      if (paintModes & FILL_PATH) renderer.masks.combinePath(draw, combination, drawable, false);
      if (paintModes & STROKE_PATH) renderer.masks.combinePath(draw, combination, drawable, true);
    }
  }

  /** Makes a layer whose values are all 1. If the surface has no mask, the result is `VG.INVALID_HANDLE`. */
  createMaskLayer(width: number, height: number): VGMaskLayer {
    const { objects, renderer, hasMask } = this.state;
    const size = [requireSide('width', width), requireSide('height', height)] as const;
    if (!hasMask) return VG.INVALID_HANDLE;
    return objects.add(MaskLayerObject, new MaskLayerObject(renderer.masks, ...size)) as VGMaskLayer;
  }

  /** Ends a layer's handle. */
  destroyMaskLayer(maskLayer: VGMaskLayer): void {
    this.state.objects.destroy(MaskLayerObject, maskLayer, 'maskLayer');
  }

  /** Sets a rectangle, which must lie inside the layer, to a `value` from 0 to 1. */
  fillMaskLayer(maskLayer: VGMaskLayer, x: number, y: number, width: number, height: number, value: number): void {
    const { objects, renderer } = this.state;
    const { values } = objects.get(MaskLayerObject, maskLayer, 'maskLayer');
    const area = requireArea(x, y, width, height);
    requireInside(area, values.region, 'layer');
    if (value < 0 || value > 1) throw illegalArgument('value', `must be from 0 to 1, not ${value}`);
    renderer.masks.fillLayer(values, area, toInt(255 * value + 0.5));
  }

  /** Copies a rectangle of the mask, from (`sx`, `sy`), to (`dx`, `dy`) of a layer. */
  copyMask(
    maskLayer: VGMaskLayer,
    dx: number,
    dy: number,
    sx: number,
    sy: number,
    width: number,
    height: number,
  ): void {
    const { objects, renderer, draw, hasMask } = this.state;
    const { values } = objects.get(MaskLayerObject, maskLayer, 'maskLayer');
    const area = requireArea(dx, dy, width, height);
    const { masks } = renderer;
    if (hasMask) masks.combine(values, area, MaskOperation.Set, masks.of(draw.surface), toInt(sx), toInt(sy));
  }
}

function requireOperation(operation: number): MaskOperation {
  const found = OPERATIONS.get(operation);
  if (found === undefined) throw notOneOf('operation', 'VGMaskOperation', operation);
  return found;
}

function fillMask({ hasMask, renderer, draw }: ContextState, area: Rect, operation: Operation): void {
  if (hasMask) renderer.masks.fill(draw, area, operation === VG.FILL_MASK ? 255 : 0);
}
