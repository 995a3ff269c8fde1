// Describes a draw to the general pipeline, and chooses the cheapest arithmetic that is right for all of it.
import type { Matrix } from '../geometry/matrix.js';
import { type Draw, GeneralShader, Gradient, Sampler } from '../kernels/generated/layouts.js';
import { Blend, ImageMode, PaintType, Tiling } from '../kernels/shared/modes.js';
import { Arithmetic, ImageUse, ShaderFlags, STAGE_COLUMN_BYTES } from '../kernels/shared/pixels.js';
import { Pipeline } from '../kernels/shared/tiles.js';
import { bytesWord, luminanceIn, toLinear } from './colour.js';
import type { CommandQueue } from './command-queue.js';
import type { DeviceImage } from './device-images.js';
import type { DrawState } from './draw-state.js';
import { writeGradient } from './exact-gradient.js';
import { GradientForms } from './gradient-forms.js';
import type { Paint } from './paint.js';
import type { PixelFormat } from './pixel-format.js';
import { allowedQuality, Sampling } from './sampling.js';
import { Shrinker } from './shrinker.js';

const GENERAL_SHADER_BYTES = GeneralShader.BYTES + 2 * Sampler.BYTES;

/** The LMB space for a shader and the two stages that follow it. */
export function generalWorkspaceBytes(stageColumns: number): number {
  return GENERAL_SHADER_BYTES + 2 * stageColumns * STAGE_COLUMN_BYTES;
}

const NO_TRANSFORM = [1, 1, 1, 1, 0, 0, 0, 0];
/** In the order of ImageMode. */
const IMAGE_USES = [ImageUse.Normal, ImageUse.Multiply, ImageUse.Stencil];

const { SrcOver, DstOver, SrcAtop, Additive, Multiply, Screen, Darken, Lighten, Overlay, HardLight } = Blend;
/** The modes of the integer pipeline that leave an opaque surface opaque, and then all its modes. */
const KEEP_OPAQUE = new Set([
  SrcOver,
  DstOver,
  SrcAtop,
  Additive,
  Multiply,
  Screen,
  Darken,
  Lighten,
  Overlay,
  HardLight,
  Blend.Exclusion,
  Blend.Difference,
]);
const IN_BYTES = new Set([
  ...KEEP_OPAQUE,
  Blend.Src,
  Blend.SrcIn,
  Blend.DstIn,
  Blend.SrcOut,
  Blend.DstOut,
  Blend.DstAtop,
  Blend.Xor,
]);

const clampToUnit = (x: number): number => Math.min(Math.max(x, 0), 1);

/** Whether the surface's tiles can be blended as premultiplied bytes. */
function takesBytes({ surface: { format }, coverageMix }: DrawState): boolean {
  return (
    (format.premultiplied || !(format.hasAlpha || format.luminance)) && (format.linear || coverageMix === 'surface')
  );
}

/** Whether a paint can do without the general pipeline. */
export function isPlainSourceOver(state: DrawState, paint: Paint): boolean {
  return state.blend === SrcOver && !state.transformsColour && paint.type !== PaintType.Pattern && takesBytes(state);
}

/** Whether a colour transform only darkens and fades, so that it is a product of premultiplied colours. */
function isTint(transform: readonly number[]): boolean {
  for (let i = 0; i < 4; i++) if (transform[i] < 0 || transform[i] > 1 || transform[4 + i] !== 0) return false;
  return true;
}

export class GeneralShading {
  private readonly shader: GeneralShader;
  private readonly sampler: Sampler;
  private readonly gradient: Gradient;
  private readonly forms = new GradientForms();
  private readonly pattern = new Sampling();
  private readonly image = new Sampling();
  private readonly shrinker: Shrinker;
  private use = ImageUse.None;
  /** A colour paint, straight. */
  private readonly colour = [0, 0, 0, 0];

  constructor(private readonly queue: CommandQueue) {
    const { memory } = queue.gpu;
    this.shader = new GeneralShader(memory);
    this.sampler = new Sampler(memory);
    this.gradient = new Gradient(memory);
    this.shrinker = new Shrinker(queue);
  }

  /** False if the draw would paint nothing. */
  shadePath(draw: Draw, state: DrawState, paint: Paint, paintToUser: Matrix): boolean {
    this.begin(draw, state, ImageUse.None);
    if (!this.writePaint(state, paint, state.pathToSurface, paintToUser)) return false;
    this.finish(state, paint, undefined);
    return true;
  }

  /** Likewise. */
  shadeImage(draw: Draw, state: DrawState, image: DeviceImage, toSurface: Matrix): boolean {
    const { fillPaint } = state;
    const projective = toSurface.w0 !== 0 || toSurface.w1 !== 0 || toSurface.w2 !== 1;
    const mode = projective ? ImageMode.Normal : state.imageMode;
    if (!this.image.mapThrough(toSurface, image.width, image.height)) return false;
    this.begin(draw, state, IMAGE_USES[mode]);
    if (mode !== ImageMode.Normal && !this.writePaint(state, fillPaint, toSurface, state.fillPaintToUser)) return false;
    this.image.choose(image, allowedQuality(image, state.imageQuality), Tiling.Pad, this.shrinker);
    this.image.write(this.sampler.at(this.slot(1)), state.tileFillColour);
    this.finish(state, mode === ImageMode.Normal ? undefined : fillPaint, image.format);
    return true;
  }

  private slot(index: number): number {
    return this.shader.address + GeneralShader.BYTES + index * Sampler.BYTES;
  }

  private begin(draw: Draw, { surface: { format } }: DrawState, use: ImageUse): void {
    const shader = this.shader.at(this.queue.memory.allocate(GENERAL_SHADER_BYTES));
    draw.pipeline = Pipeline.General;
    draw.shader = shader.address;
    shader.maxima = format.maxima;
    shader.missing = format.missing;
    shader.traits = format.traits;
    shader.imageUse = this.use = use;
    shader.paintType = PaintType.Colour;
  }

  private writePaint(state: DrawState, paint: Paint, toSurface: Matrix, toUser: Matrix): boolean {
    const { forms, pattern } = this;
    this.shader.paintType = paint.type;
    if (paint.type === PaintType.Colour) return true;
    if (!forms.locate(toSurface, toUser)) return false;
    if (paint.type === PaintType.Pattern) {
      const image = paint.pattern as DeviceImage;
      pattern.mapAffinely(forms.x, forms.y);
      pattern.choose(image, allowedQuality(image, state.imageQuality), paint.tiling, this.shrinker);
      pattern.write(this.sampler.at(this.slot(0)), state.tileFillColour);
    } else {
      writeGradient(this.queue, this.gradient.at(this.slot(0)), paint, forms);
    }
    return true;
  }

  /** There is a paint or an image, or both. */
  private finish(state: DrawState, paint: Paint | undefined, image: PixelFormat | undefined): void {
    const { shader, use } = this;
    const { format } = state.surface;
    const transform = state.transformsColour ? state.colourTransform : NO_TRANSFORM;
    const pattern = paint?.type === PaintType.Pattern ? paint.pattern?.format : undefined;
    const imageGivesColour = use === ImageUse.Normal || use === ImageUse.Multiply;
    const linear = (imageGivesColour ? image : pattern)?.linear ?? false;
    const colour = paint?.type === PaintType.Colour ? paint : undefined;
    // A colour that nothing else affects is adapted here, once.
    const adaptedHere = colour !== undefined && !imageGivesColour;
    const changesSpace = format.hasColour && (linear !== format.linear || format.luminance);
    this.setColour(colour, adaptedHere ? transform : NO_TRANSFORM, adaptedHere ? format : undefined);

    const adapts = !adaptedHere && (state.transformsColour || changesSpace);
    const mixesInLinear = state.coverageMix === 'linear' && !format.linear;
    shader.flags =
      (linear ? ShaderFlags.LinearSource : 0) |
      (adapts ? ShaderFlags.AdaptsSource : 0) |
      (mixesInLinear ? ShaderFlags.MixesInLinear : 0);
    if (adapts) this.queue.gpu.memory.f32.set(transform, (shader.address + GeneralShader.scalesOffset) / 4);
    shader.blend = state.blend;
    shader.arithmetic = Arithmetic.Floats;

    const sampling = image ? this.image : pattern && this.pattern;
    const twoVary = image !== undefined && paint !== undefined && colour === undefined;
    // A stencil without colours of its own is a product, like a tint.
    const isProduct = adaptedHere ? !image?.hasColour : !changesSpace && isTint(transform);
    if (sampling && isProduct && !twoVary)
      this.trySamplingInBytes(state, sampling, adaptedHere ? NO_TRANSFORM : transform);
    else if (colour && !sampling) this.tryColourInBytes(state);
  }

  /** With no paint, it is white. */
  private setColour(paint: Paint | undefined, transform: readonly number[], format: PixelFormat | undefined): void {
    const { colour, shader } = this;
    colour[0] = paint?.red ?? 1;
    colour[1] = paint?.green ?? 1;
    colour[2] = paint?.blue ?? 1;
    colour[3] = paint?.alpha ?? 1;
    for (let i = 0; i < 4; i++) colour[i] = clampToUnit(colour[i] * transform[i] + transform[4 + i]);
    if (format?.luminance) colour.fill(luminanceIn(format, colour[0], colour[1], colour[2]), 0, 3);
    else if (format?.linear) for (let i = 0; i < 3; i++) colour[i] = toLinear(colour[i]);
    const alpha = colour[3];
    shader.red = colour[0] * alpha;
    shader.green = colour[1] * alpha;
    shader.blue = colour[2] * alpha;
    shader.alpha = alpha;
  }

  private tryColourInBytes(state: DrawState): void {
    const { shader, colour } = this;
    const { format } = state.surface;
    const straightBytes = format.bitsPerPixel === 32 && format.hasAlpha && !format.premultiplied;
    if (straightBytes && state.blend === SrcOver && (format.linear || state.coverageMix === 'surface')) {
      shader.arithmetic = Arithmetic.StraightBytes;
      shader.tint = bytesWord(colour[0], colour[1], colour[2], colour[3]);
    } else {
      this.tryBytes(state, NO_TRANSFORM, true);
    }
  }

  private trySamplingInBytes(
    state: DrawState,
    { supersamples, raster, tiling }: Sampling,
    transform: readonly number[],
  ): void {
    if (supersamples) return;
    this.tryBytes(state, transform, !raster.format.hasAlpha && tiling !== Tiling.Fill);
  }

  /** The source is `opaque` if nothing but the tint can make it otherwise. */
  private tryBytes(state: DrawState, transform: readonly number[], opaque: boolean): void {
    const { shader, colour } = this;
    if (!takesBytes(state) || !(state.surface.format.hasAlpha ? IN_BYTES : KEEP_OPAQUE).has(state.blend)) return;
    const alpha = colour[3] * transform[3];
    shader.arithmetic = Arithmetic.Bytes;
    shader.tint = bytesWord(
      colour[0] * transform[0] * alpha,
      colour[1] * transform[1] * alpha,
      colour[2] * transform[2] * alpha,
      alpha,
    );
    if (opaque && alpha === 1 && state.blend === SrcOver) shader.blend = Blend.Src;
  }
}
