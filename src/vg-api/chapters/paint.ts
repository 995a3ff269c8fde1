import { FILL_PATH, requirePaintModes, STROKE_PATH, toUnit } from '../arguments.js';
import { Chapter } from '../chapter.js';
import { type Bitfield, type Enum, VG } from '../constants.js';
import { notOneOf } from '../errors.js';
import type { VGImage, VGPaint } from '../handles.js';
import { usableImage } from '../objects/image.js';
import { PaintObject } from '../objects/paint.js';

/** Carries a colour for the length of one call, so that `setColor` allocates nothing. */
const channels = new Float32Array(4);

/** Chapter 9: paint. Colours and gradients are parameters of the paint: see `setParameterfv`. */
export class PaintCalls extends Chapter {
  /** Makes a paint, opaque black at first. */
  createPaint(): VGPaint {
    return this.state.objects.add(PaintObject, PaintObject.create(this.state.group)) as VGPaint;
  }

  /** Ends a paint's handle. A context that has it set goes on painting with it. */
  destroyPaint(paint: VGPaint): void {
    this.state.objects.destroy(PaintObject, paint, 'paint');
  }

  /** Chooses the paint for filling, stroking or both. `VG.INVALID_HANDLE` restores the default, opaque black. */
  setPaint(paint: VGPaint, paintModes: Bitfield<'VGPaintMode'>): void {
    const { state } = this;
    const object = paint === VG.INVALID_HANDLE ? undefined : state.objects.get(PaintObject, paint, 'paint');
    requirePaintModes(paintModes);
    if (paintModes & FILL_PATH) state.bindFillPaint(object);
    if (paintModes & STROKE_PATH) state.bindStrokePaint(object);
  }

  /** The paint that is set for filling or for stroking, or `VG.INVALID_HANDLE` if it is the default. */
  getPaint(paintMode: Enum<'VGPaintMode'>): VGPaint {
    if (paintMode !== VG.FILL_PATH && paintMode !== VG.STROKE_PATH)
      throw notOneOf('paintMode', 'VGPaintMode', paintMode);
    const paint = paintMode === VG.FILL_PATH ? this.state.boundFillPaint : this.state.boundStrokePaint;
    return (paint?.handle ?? VG.INVALID_HANDLE) as VGPaint;
  }

  /** Sets a paint's `VG.PAINT_COLOR` from `0xRRGGBBAA`, in sRGB with straight alpha. */
  setColor(paint: VGPaint, rgba: number): void {
    const { parameters } = this.state.objects.get(PaintObject, paint, 'paint');
    for (let i = 0; i < 4; i++) channels[i] = ((rgba >>> (24 - 8 * i)) & 0xff) / 255;
    parameters.setVector(VG.PAINT_COLOR, channels, false);
  }

  /** A paint's `VG.PAINT_COLOR`, clamped and rounded to `0xRRGGBBAA`. */
  getColor(paint: VGPaint): number {
    const colour = this.state.objects.get(PaintObject, paint, 'paint').parameters.getVector(VG.PAINT_COLOR, false);
    return colour.reduce((rgba, channel) => rgba * 256 + Math.round(toUnit(channel) * 255), 0);
  }

  /** Sets the image that a paint of type `VG.PAINT_TYPE_PATTERN` tiles. `VG.INVALID_HANDLE` removes it. */
  paintPattern(paint: VGPaint, pattern: VGImage): void {
    const { objects } = this.state;
    const object = objects.get(PaintObject, paint, 'paint');
    object.setPattern(pattern === VG.INVALID_HANDLE ? undefined : usableImage(objects, pattern, 'pattern'));
  }
}
