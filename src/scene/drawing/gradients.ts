// A list of colour stops as an OpenVG paint, which takes on the shape of whichever gradient is drawn with it.
import { VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import type { VGPaint } from '../../vg-api/handles.js';
import { type Affine, IDENTITY, multiply, translation } from '../affine.js';
import type { ColourStop, Gradient } from '../paint.js';

const SPREADS = {
  pad: VG.COLOR_RAMP_SPREAD_PAD,
  repeat: VG.COLOR_RAMP_SPREAD_REPEAT,
  reflect: VG.COLOR_RAMP_SPREAD_REFLECT,
};

export class BoundRamp {
  readonly handle: VGPaint;
  private opacity: number | undefined;
  private gradient: Gradient | undefined;
  private toShape = IDENTITY;

  constructor(
    private readonly vg: Context,
    private readonly stops: readonly ColourStop[],
  ) {
    this.handle = vg.createPaint();
    vg.setParameteri(this.handle, VG.PAINT_COLOR_RAMP_PREMULTIPLIED, VG.FALSE);
  }

  /** Returns the transform from the paint's coordinates to the shape's. */
  become(gradient: Gradient, opacity: number): Affine {
    if (opacity !== this.opacity) {
      const values: number[] = [];
      for (const { offset, colour } of this.stops)
        values.push(offset, colour[0], colour[1], colour[2], colour[3] * opacity);
      this.vg.setParameterfv(this.handle, VG.PAINT_COLOR_RAMP_STOPS, values);
      this.opacity = opacity;
    }
    if (gradient !== this.gradient) this.reshape(gradient);
    return this.toShape;
  }

  /** The paint's origin is the gradient's start, so that float32 is enough however far off that is. */
  private reshape(gradient: Gradient): void {
    const { vg, handle } = this;
    const { from, to, spread = 'pad', transform = IDENTITY } = gradient;
    const [x, y] = [to.x - from.x, to.y - from.y];
    if (gradient.kind === 'linear') {
      vg.setParameteri(handle, VG.PAINT_TYPE, VG.PAINT_TYPE_LINEAR_GRADIENT);
      vg.setParameterfv(handle, VG.PAINT_LINEAR_GRADIENT, [0, 0, x, y]);
    } else {
      vg.setParameteri(handle, VG.PAINT_TYPE, VG.PAINT_TYPE_RADIAL_GRADIENT);
      vg.setParameterfv(handle, VG.PAINT_RADIAL_GRADIENT, [x, y, 0, 0, gradient.to.radius]);
      vg.setParameterf(handle, VG.PAINT_FOCAL_RADIUS_QVG, gradient.from.radius);
    }
    vg.setParameteri(handle, VG.PAINT_COLOR_RAMP_SPREAD_MODE, SPREADS[spread]);
    this.toShape = multiply(transform, translation(from.x, from.y));
    this.gradient = gradient;
  }
}
