// Chooses a draw's pipeline, once, and writes what that pipeline reads.
import type { Matrix } from '../../geometry/matrix.js';
import { type Draw, RampShader } from '../../kernels/generated/layouts.js';
import { PaintType } from '../../kernels/shared/modes.js';
import { DrawFlags, OPAQUE, Pipeline } from '../../kernels/shared/tiles.js';
import { isPlainSourceOver, takesBytes, takesStraightBytes } from './arithmetic.js';
import type { CacheMemory } from '../memory/cache-memory.js';
import { bytesWord, toLinear } from '../colour.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { ColourSpace, type DrawState } from '../draw-state.js';
import { GeneralShading } from './general-shading.js';
import { GradientForms } from './gradient-forms.js';
import type { Paint } from './paint.js';
import { Ramps } from './ramps.js';

const FULL_ALPHA = 255 << 24;

function linearBytes({ red, green, blue }: Paint): number {
  return bytesWord(toLinear(red), toLinear(green), toLinear(blue), 0);
}

export class Shading {
  readonly ramps: Ramps;
  readonly general: GeneralShading;
  private readonly forms = new GradientForms();
  private readonly shader: RampShader;

  constructor(
    private readonly queue: CommandQueue,
    cache: CacheMemory,
  ) {
    this.ramps = new Ramps(queue, cache);
    this.general = new GeneralShading(queue);
    this.shader = new RampShader(queue.gpu.memory);
  }

  /** Covered pixels become one stored word. */
  replace(draw: Draw, colour: number): void {
    draw.colour = colour;
    draw.opacity = OPAQUE;
  }

  /** The draw is as it was added: solid and transparent. It stays so if it would paint nothing, or if this throws. */
  shade(draw: Draw, state: DrawState, paint: Paint, stroked: boolean): void {
    if (paint.type !== PaintType.Colour || state.plainColours === undefined) {
      this.shadeOtherwise(draw, state, paint, stroked ? state.strokePaintToUser : state.fillPaintToUser);
      return;
    }
    // The solid pipeline takes alpha as the weight.
    draw.colour = (state.plainColours === ColourSpace.Linear ? linearBytes(paint) : paint.bytes) | FULL_ALPHA;
    draw.opacity = 16 * (paint.bytes >>> 24);
  }

  private shadeOtherwise(draw: Draw, state: DrawState, paint: Paint, paintToUser: Matrix): void {
    if (paint.type !== PaintType.Colour && paint.type !== PaintType.Pattern && isPlainSourceOver(state)) {
      if (!this.forms.locate(state.pathToSurface, paintToUser) || this.shadeByRamp(draw, state, paint)) return;
    }
    this.general.shadePath(draw, state, paint, paintToUser);
  }

  private shadeByRamp(draw: Draw, state: DrawState, paint: Paint): boolean {
    const { forms, ramps } = this;
    forms.describe(paint);
    const straight = takesStraightBytes(state);
    if (forms.cone !== undefined || !(straight || takesBytes(state))) return false;
    const ramp = ramps.rampFor(paint, forms, state.surface.format.linear, straight);
    if (ramp === undefined) return false;
    const { t, u, v } = forms;
    const lastIndex = ramp.entries - 1;
    const shader = this.shader.at(this.queue.memory.allocate(RampShader.BYTES));
    shader.tx = lastIndex * t.perColumn;
    shader.ty = lastIndex * t.perRow;
    shader.t0 = lastIndex * t.constant;
    const uPerColumn = Math.sqrt(u.perColumn * u.perColumn + v.perColumn * v.perColumn);
    const cos = uPerColumn > 0 ? (lastIndex * u.perColumn) / uPerColumn : lastIndex;
    const sin = uPerColumn > 0 ? (lastIndex * v.perColumn) / uPerColumn : 0;
    shader.ux = lastIndex * uPerColumn;
    shader.uy = cos * u.perRow + sin * v.perRow;
    shader.u0 = cos * u.constant + sin * v.constant;
    shader.vy = cos * v.perRow - sin * u.perRow;
    shader.v0 = cos * v.constant - sin * u.constant;
    shader.ramp = ramp.address;
    shader.lastIndex = lastIndex;
    shader.spread = paint.spread;
    draw.pipeline = paint.type === PaintType.RadialGradient ? Pipeline.RadialRamp : Pipeline.LinearRamp;
    draw.opacity = 16 * ramp.leastAlpha;
    draw.shader = shader.address;
    if (straight) draw.flags |= DrawFlags.Straight;
    return true;
  }
}
