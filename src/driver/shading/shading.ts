// Chooses a draw's pipeline, once, and writes what that pipeline reads.
import type { Matrix } from '../../geometry/matrix.js';
import { type Draw, RampShader } from '../../kernels/generated/layouts.js';
import { PaintType } from '../../kernels/shared/modes.js';
import { OPAQUE } from '../../kernels/shared/tiles.js';
import { recorder } from '../recorder.js';
import type { CacheMemory } from '../memory/cache-memory.js';
import { bytesWord, toLinear } from '../colour.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { DrawState } from '../draw-state.js';
import { GeneralShading } from './general-shading.js';
import { Gradients } from './gradients.js';
import type { Paint } from './paint.js';
import { NO_RAMP, RampKey } from '../shared/ramps.js';

/** Whether the solid pipeline can lay the paint on. */
export function isSolid({ rampKind }: DrawState, paint: Paint): boolean {
  return paint.type === PaintType.Colour && (rampKind & RampKey.Straight) === 0;
}

/** Straight bytes, in the surface's colour space. */
export function solidColour({ rampKind }: DrawState, paint: Paint): number {
  return rampKind & RampKey.Linear ? linearBytes(paint) : paint.bytes;
}

function linearBytes({ red, green, blue, alpha }: Paint): number {
  return bytesWord(toLinear(red), toLinear(green), toLinear(blue), alpha);
}

export class Shading {
  readonly gradients: Gradients;
  readonly general: GeneralShading;
  private readonly calls = recorder();

  constructor(
    private readonly queue: CommandQueue,
    cache: CacheMemory,
  ) {
    this.gradients = new Gradients(queue, cache);
    this.general = new GeneralShading(queue, this.gradients);
  }

  /** Covered pixels become one stored word. */
  replace(draw: Draw, colour: number): void {
    draw.colour = colour;
    draw.opacity = OPAQUE;
  }

  // For these, the latest draw of the `tally` is as it was added: solid and transparent. It stays so if it would paint
  // nothing, or if they throw.

  shadeSolid(tally: number, colour: number): void {
    this.calls.colourDraw(tally, colour);
  }

  /** False if the paint needs the general pipeline. */
  shadeByRamp(tally: number, { rampKind, pathToSurface }: DrawState, paint: Paint, toUser: Matrix): boolean {
    const isGradient = paint.type === PaintType.LinearGradient || paint.type === PaintType.RadialGradient;
    if (!isGradient || rampKind === NO_RAMP) return false;
    const { sx, shy, shx, sy, tx, ty } = pathToSurface;
    const gradient = this.gradients.recordOf(paint);
    const shader = this.queue.memory.allocate(RampShader.BYTES);
    for (;;) {
      // prettier-ignore
      const wanted = this.calls.shadeByRamp(
        sx, shy, shx, sy, tx, ty,
        toUser.sx, toUser.shy, toUser.shx, toUser.sy, toUser.tx, toUser.ty,
        tally, shader, gradient, rampKind, paint.spread,
      );
      if (wanted <= 0) return wanted !== NO_RAMP;
      this.gradients.useRamp(paint, wanted);
    }
  }
}
