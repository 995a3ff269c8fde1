import { Matrix } from '../geometry/matrix.js';
import { StrokeStyle } from '../geometry/stroke-style.js';
import { Blend, FillRule, ImageMode, ImageQuality, Quality } from '../kernels/shared/modes.js';
import { plotterFor } from './batches/plotter.js';
import { NO_RAMP } from './shared/ramps.js';
import { rampKindOf } from './shading/arithmetic.js';
import { Paint } from './shading/paint.js';
import type { Surface } from './renderer.js';
import { Scissor } from './clipping/scissor.js';

export type CoverageMix = 'surface' | 'linear';

/** What decides the way that draws take through the driver. */
type Modes = Pick<
  DrawState,
  'surface' | 'tolerance' | 'coverageMix' | 'quality' | 'scissoring' | 'masking' | 'blend' | 'transformsColour'
>;

/** Everything that a draw depends on, already validated and clamped. The API edits it in place, or by `change`. */
export class DrawState {
  /** Flattening error in pixels. */
  readonly tolerance: number = 0.1;
  readonly coverageMix: CoverageMix = 'surface';
  fillRule = FillRule.EvenOdd;
  readonly quality: Quality = Quality.Better;
  readonly stroke = new StrokeStyle();
  fillPaint = new Paint();
  strokePaint = new Paint();
  /** These three are affine. */
  pathToSurface = new Matrix();
  readonly fillPaintToUser = new Matrix();
  readonly strokePaintToUser = new Matrix();
  /** Straight sRGBA within 0..1. */
  readonly clearColour: [number, number, number, number] = [0, 0, 0, 0];
  readonly tileFillColour: [number, number, number, number] = [0, 0, 0, 0];
  readonly scissoring: boolean = false;
  scissor = new Scissor([]);
  readonly masking: boolean = false;
  imageMode = ImageMode.Normal;
  imageQuality = ImageQuality.Faster;
  readonly blend: Blend = Blend.SrcOver;
  readonly transformsColour: boolean = false;
  /** Scales for red, green, blue and alpha within ±127, then biases within ±1. */
  readonly colourTransform = [1, 1, 1, 1, 0, 0, 0, 0];

  // These follow from the modes, which change far less often than draws come.
  plotter = plotterFor(this);
  /** Whether scissoring or masking is on. */
  clips = false;
  /** The `RampKey` bits of colours that can be laid over the surface in integers; or `NO_RAMP`, which has them all. */
  rampKind = NO_RAMP;

  constructor(readonly surface: Surface) {
    this.change({});
  }

  change(modes: Partial<Modes>): void {
    Object.assign(this, modes);
    this.plotter = plotterFor(this);
    this.clips = this.scissoring || this.masking;
    this.rampKind = rampKindOf(this);
  }

  get activeScissor(): Scissor | undefined {
    return this.scissoring ? this.scissor : undefined;
  }
}
