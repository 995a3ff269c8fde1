// Describes a draw to the general pipeline, and chooses the cheapest arithmetic that is right for all of it.
import type { Matrix } from '../../geometry/matrix.js';
import { type Draw, GeneralShader, Gradient, Sampler } from '../../kernels/generated/layouts.js';
import { Blend, ImageMode, PaintType, Tiling } from '../../kernels/shared/modes.js';
import { Arithmetic, ImageUse, ShaderFlags, STAGE_COLUMN_BYTES } from '../../kernels/shared/pixels.js';
import { DrawFlags, OPAQUE, Pipeline } from '../../kernels/shared/tiles.js';
import {
  blendsInBytes,
  colourTransformOf,
  imageTint,
  mixesInOwnSpace,
  takesBytes,
  takesStraightBytes,
  tintOf,
} from './arithmetic.js';
import { bytesWord, luminanceIn, toLinear } from '../colour.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { DeviceImage } from '../images/device-images.js';
import type { DrawState } from '../draw-state.js';
import { writeColours } from './exact-gradient.js';
import { recorder } from '../recorder.js';
import { PaintSpace } from '../generated/layouts.js';
import type { Gradients } from './gradients.js';
import type { Paint } from './paint.js';
import { allowedQuality, Sampling } from './sampling.js';
import { Prefilter } from '../images/prefilter.js';

const GENERAL_SHADER_BYTES = GeneralShader.BYTES + 2 * Sampler.BYTES;
const PAINT_SLOT = GeneralShader.BYTES;
const IMAGE_SLOT = PAINT_SLOT + Sampler.BYTES;

/** In the order of ImageMode. */
const IMAGE_USES = [ImageUse.Normal, ImageUse.Multiply, ImageUse.Stencil];

/** The LMB space for a shader and the two stages that follow it. */
export function generalWorkspaceBytes(stageColumns: number): number {
  return GENERAL_SHADER_BYTES + 2 * stageColumns * STAGE_COLUMN_BYTES;
}

const clampToUnit = (x: number): number => Math.min(Math.max(x, 0), 1);

export class GeneralShading {
  private readonly shader: GeneralShader;
  private readonly sampler: Sampler;
  private readonly gradient: Gradient;
  private readonly calls = recorder();
  private readonly space: PaintSpace;
  private readonly pattern = new Sampling();
  private readonly image = new Sampling();
  private readonly prefilter: Prefilter;
  /** A colour paint, straight. */
  private readonly colour = new Float64Array(4);

  constructor(
    private readonly queue: CommandQueue,
    private readonly gradients: Gradients,
  ) {
    const { memory } = queue.gpu;
    this.space = new PaintSpace(memory, this.calls.PAINT_SPACE.value);
    this.shader = new GeneralShader(memory);
    this.sampler = new Sampler(memory);
    this.gradient = new Gradient(memory);
    this.prefilter = new Prefilter(queue);
  }

  /** The draw is left as it is if it would paint nothing, or if this throws. */
  shadePath(draw: Draw, state: DrawState, paint: Paint, paintToUser: Matrix): void {
    if (!this.locate(paint, state.pathToSurface, paintToUser)) return;
    this.begin(state, ImageUse.None);
    this.writePaint(state, paint);
    this.attach(draw);
    this.adaptPaint(state, paint);
    if (paint.type === PaintType.Colour) this.simplifyColour(draw, state);
    if (paint.type === PaintType.Pattern)
      this.trySamplingInBytes(state, this.pattern, tintOf(state, this.pattern.raster.format));
  }

  /** The draw is left as it is if it would paint nothing, or if this throws. */
  shadeImage(draw: Draw, state: DrawState, image: DeviceImage, toSurface: Matrix): void {
    const { fillPaint } = state;
    const { format } = image;
    const projective = toSurface.w0 !== 0 || toSurface.w1 !== 0 || toSurface.w2 !== 1;
    const mode = projective ? ImageMode.Normal : state.imageMode;
    if (!this.image.mapThrough(toSurface, image.width, image.height)) return;
    this.begin(state, IMAGE_USES[mode]);
    if (mode !== ImageMode.Normal) {
      if (!this.locate(fillPaint, toSurface, state.fillPaintToUser)) return;
      this.writePaint(state, fillPaint);
    }
    this.image.choose(image, allowedQuality(image, state.imageQuality), Tiling.Pad, this.prefilter);
    this.image.write(this.sampler.at(this.shader.address + IMAGE_SLOT), state.tileFillColour);
    this.attach(draw);
    if (mode === ImageMode.Stencil) {
      this.adaptPaint(state, fillPaint);
      // A stencil without colours of its own is a product, like a tint.
      const isProduct = fillPaint.type === PaintType.Colour && !format.hasColour;
      this.trySamplingInBytes(state, this.image, isProduct ? this.colourBytes() : undefined);
    } else {
      this.adaptOnDevice(state, format.linear);
      this.trySamplingInBytes(state, this.image, projective ? tintOf(state, format) : imageTint(state, format));
    }
  }

  /** Fills in `space` for a paint that needs it. False if the two matrices have no inverse. */
  private locate(paint: Paint, { sx, shy, shx, sy, tx, ty }: Matrix, toUser: Matrix): boolean {
    if (paint.type === PaintType.Colour) return true;
    const { sx: paintSx, shy: paintShy, shx: paintShx, sy: paintSy, tx: paintTx, ty: paintTy } = toUser;
    return (
      this.calls.locatePaint(sx, shy, shx, sy, tx, ty, paintSx, paintShy, paintShx, paintSy, paintTx, paintTy) !== 0
    );
  }

  private attach(draw: Draw): void {
    draw.pipeline = Pipeline.General;
    draw.shader = this.shader.address;
  }

  private begin(state: DrawState, use: ImageUse): void {
    const { format } = state.surface;
    const shader = this.shader.at(this.queue.memory.allocate(GENERAL_SHADER_BYTES));
    shader.maxima = format.maxima;
    shader.missing = format.missing;
    shader.traits = format.traits;
    shader.imageUse = use;
    shader.paintType = PaintType.Colour;
    shader.blend = state.blend;
    shader.arithmetic = Arithmetic.Floats;
    shader.flags = mixesInOwnSpace(state) ? 0 : ShaderFlags.MixesInLinear;
  }

  private writePaint(state: DrawState, paint: Paint): void {
    const { pattern, shader, colour } = this;
    shader.paintType = paint.type;
    if (paint.type === PaintType.Colour) {
      colour[0] = paint.red;
      colour[1] = paint.green;
      colour[2] = paint.blue;
      colour[3] = paint.alpha;
      this.writeColour();
    } else if (paint.type === PaintType.Pattern) {
      const image = paint.pattern as DeviceImage;
      pattern.mapAffinely(this.space);
      pattern.choose(image, allowedQuality(image, state.imageQuality), paint.tiling, this.prefilter);
      pattern.write(this.sampler.at(shader.address + PAINT_SLOT), state.tileFillColour);
    } else {
      const gradient = this.gradient.at(shader.address + PAINT_SLOT);
      this.calls.writeExactGradient(gradient.address, this.gradients.recordOf(paint));
      writeColours(this.queue, gradient, paint);
    }
  }

  private writeColour(): void {
    const { colour, shader } = this;
    const alpha = colour[3];
    shader.red = colour[0] * alpha;
    shader.green = colour[1] * alpha;
    shader.blue = colour[2] * alpha;
    shader.alpha = alpha;
  }

  private colourBytes(): number {
    const { shader } = this;
    return bytesWord(shader.red, shader.green, shader.blue, shader.alpha);
  }

  /** Takes a paint through the colour transform and into the surface's space: a colour here, and once. */
  private adaptPaint(state: DrawState, paint: Paint): void {
    if (paint.type !== PaintType.Colour) {
      this.adaptOnDevice(state, paint.type === PaintType.Pattern && this.pattern.raster.format.linear);
      return;
    }
    const { colour } = this;
    const { format } = state.surface;
    const transform = colourTransformOf(state);
    for (let i = 0; i < 4; i++) colour[i] = clampToUnit(colour[i] * transform[i] + transform[4 + i]);
    if (format.luminance) colour.fill(luminanceIn(format, colour[0], colour[1], colour[2]), 0, 3);
    else if (format.linear) for (let i = 0; i < 3; i++) colour[i] = toLinear(colour[i]);
    this.writeColour();
  }

  private adaptOnDevice(state: DrawState, linearSource: boolean): void {
    const { shader } = this;
    const { format } = state.surface;
    const changesSpace = format.hasColour && (linearSource !== format.linear || format.luminance);
    if (!state.transformsColour && !changesSpace) return;
    shader.flags |= ShaderFlags.AdaptsSource | (linearSource ? ShaderFlags.LinearSource : 0);
    this.queue.gpu.memory.f32.set(colourTransformOf(state), (shader.address + GeneralShader.scalesOffset) / 4);
  }

  private simplifyColour(draw: Draw, state: DrawState): void {
    const { shader, colour } = this;
    const { blend } = state;
    const { format } = state.surface;
    const opaque = colour[3] === 1;
    draw.flags |= DrawFlags.Flat;
    const straightBytes = bytesWord(colour[0], colour[1], colour[2], colour[3]);
    const isOver = blend === Blend.SrcOver || (blend === Blend.Src && opaque);
    const erases = format.premultiplied && (blend === Blend.Clear || blend === Blend.DstOut);
    if (takesBytes(state) && (isOver || erases || (blend === Blend.Src && format.premultiplied))) {
      // Each of these moves a pixel towards one stored word.
      draw.pipeline = Pipeline.Solid;
      draw.colour = isOver ? straightBytes | 0xff000000 : erases ? 0 : this.colourBytes();
      draw.opacity = isOver || blend === Blend.DstOut ? 16 * (straightBytes >>> 24) : OPAQUE;
    } else if (blendsInBytes(state)) {
      shader.arithmetic = Arithmetic.Bytes;
      shader.tint = this.colourBytes();
    } else if (isOver && takesStraightBytes(state)) {
      shader.arithmetic = Arithmetic.StraightBytes;
      shader.tint = draw.colour = straightBytes;
      if (opaque) draw.opacity = OPAQUE;
    }
  }

  private trySamplingInBytes(
    state: DrawState,
    { supersamples, raster, tiling }: Sampling,
    tint: number | undefined,
  ): void {
    if (tint === undefined || supersamples || !blendsInBytes(state)) return;
    const { shader } = this;
    const opaque = !raster.format.hasAlpha && tiling !== Tiling.Fill && tint >>> 24 === 255;
    shader.arithmetic = Arithmetic.Bytes;
    shader.tint = tint;
    if (opaque && state.blend === Blend.SrcOver) shader.blend = Blend.Src;
  }
}
