import { Matrix } from '../geometry/matrix.js';
import { StrokeStyle } from '../geometry/stroke-style.js';
import { Blend, FillRule, ImageMode, ImageQuality, Quality } from '../kernels/shared/modes.js';
import { Paint } from './shading/paint.js';
import type { Surface } from './renderer.js';
import { Scissor } from './clipping/scissor.js';

export type CoverageMix = 'surface' | 'linear';

/** Everything that a draw depends on, already validated and clamped. The API edits it in place. */
export class DrawState {
  /** Flattening error in pixels. */
  tolerance = 0.1;
  coverageMix: CoverageMix = 'surface';
  fillRule = FillRule.EvenOdd;
  quality = Quality.Better;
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
  scissoring = false;
  scissor = new Scissor([]);
  masking = false;
  imageMode = ImageMode.Normal;
  imageQuality = ImageQuality.Faster;
  blend = Blend.SrcOver;
  transformsColour = false;
  /** Scales for red, green, blue and alpha within ±127, then biases within ±1. */
  readonly colourTransform = [1, 1, 1, 1, 0, 0, 0, 0];

  constructor(public surface: Surface) {}

  get activeScissor(): Scissor | undefined {
    return this.scissoring ? this.scissor : undefined;
  }
}
