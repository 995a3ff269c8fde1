// How an image or a pattern is read for one draw: the mapping from the surface, the filter, and the copy to read from.
import type { Matrix } from '../../geometry/matrix.js';
import type { Sampler } from '../../kernels/generated/layouts.js';
import { ImageQuality, Tiling } from '../../kernels/shared/modes.js';
import { Filter, Mapping } from '../../kernels/shared/pixels.js';
import { bytesWord, toLinear } from '../colour.js';
import type { DeviceImage } from '../images/device-images.js';
import type { PaintSpace } from '../generated/layouts.js';
import type { Raster } from '../raster.js';
import type { Prefilter } from '../images/prefilter.js';

/** A mapping that shrinks or enlarges by less than this factor is left to bilinear interpolation. */
const NOTICEABLE_SCALE = 1.05;
/** An edge that is this near to that of a pixel is as sharp as one on it. */
const GRID_TOLERANCE_PX = 1 / 64;
/** Past this offset, floats cannot tell pixels apart. */
const FARTHEST_WHOLE_PIXEL = 2 ** 22;
/** Filtering whole rows is wasteful when fewer of their pixels than one in this many are wanted. */
const MOST_UPRIGHT_STEP = 3;

/** `perColumn` x column + `perRow` x row + `constant`, at the centre of that pixel. */
class LinearForm {
  perColumn = 0;
  perRow = 0;
  constant = 0;

  set(perColumn: number, perRow: number, constant: number): void {
    this.perColumn = perColumn;
    this.perRow = perRow;
    this.constant = constant;
  }
}

function scaleForm(form: LinearForm, factor: number): void {
  form.perColumn *= factor;
  form.perRow *= factor;
  form.constant *= factor;
}

function setForm(form: LinearForm, perColumn: number, perRow: number, atOrigin: number): void {
  form.set(perColumn, perRow, atOrigin + (perColumn + perRow) / 2);
}

const isNearby = (x: number): boolean => Math.abs(x) < FARTHEST_WHOLE_PIXEL;
const isPixelCentre = (x: number): boolean => isNearby(x) && x - Math.floor(x) === 0.5;

/** The best quality that the image allows, up to the one asked for. */
export function allowedQuality({ allowedQualities }: DeviceImage, wanted: ImageQuality): ImageQuality {
  if (wanted === ImageQuality.Better && allowedQualities & (1 << wanted)) return wanted;
  const faster = wanted !== ImageQuality.Nearest && allowedQualities & (1 << ImageQuality.Faster);
  return faster ? ImageQuality.Faster : ImageQuality.Nearest;
}

/** A surface pixel shows the image at (u / w, v / w). */
export class Sampling {
  readonly u = new LinearForm();
  readonly v = new LinearForm();
  readonly w = new LinearForm();
  raster!: Raster;
  tiling = Tiling.Pad;
  filter = Filter.Nearest;
  mapping = Mapping.Affine;
  supersamples = false;
  /** The least and the most image pixels that one of the surface's spans, along the image's width and height. */
  private readonly least = [1, 1];
  private readonly most = [1, 1];

  /** For a pattern. */
  mapAffinely(space: PaintSpace): void {
    this.u.set(space.xPerColumn, space.xPerRow, space.x0);
    this.v.set(space.yPerColumn, space.yPerRow, space.y0);
    setForm(this.w, 0, 0, 1);
  }

  /** Inverts an image's matrix, and returns whether it can be. Its w must be positive all over the image. */
  mapThrough({ sx, shy, w0, shx, sy, w1, tx, ty, w2 }: Matrix, width: number, height: number): boolean {
    const { u, v, w } = this;
    const affine = w0 === 0 && w1 === 0;
    const area = sx * sy - shx * shy;
    const determinant = w0 * (shx * ty - tx * sy) + w1 * (tx * shy - sx * ty) + w2 * area;
    setForm(u, sy * w2 - ty * w1, tx * w1 - shx * w2, shx * ty - tx * sy);
    setForm(v, ty * w0 - shy * w2, sx * w2 - tx * w0, tx * shy - sx * ty);
    setForm(w, shy * w1 - sy * w0, shx * w0 - sx * w1, area);
    // The inverse's w is then at most 1 in the image, and exactly 1 if the matrix is affine.
    const scale = (w2 + Math.min(0, w0 * width) + Math.min(0, w1 * height)) / determinant;
    scaleForm(u, scale);
    scaleForm(v, scale);
    if (affine) setForm(w, 0, 0, 1);
    else scaleForm(w, scale);
    return Number.isFinite(scale);
  }

  /** After mapping. */
  choose(image: DeviceImage, quality: ImageQuality, tiling: Tiling, prefilter: Prefilter): void {
    const { u, v, w, least, most } = this;
    const projective = w.perColumn !== 0 || w.perRow !== 0;
    this.raster = image.raster;
    this.tiling = tiling;
    this.supersamples = false;
    this.filter = quality === ImageQuality.Nearest ? Filter.Nearest : Filter.Bilinear;
    if (quality === ImageQuality.Better) {
      this.measure(image, projective);
      if (Math.max(most[0], most[1]) * NOTICEABLE_SCALE < 1) this.filter = Filter.Bicubic;
      this.shrink(image, projective, prefilter);
      this.supersamples =
        projective && Math.max(most[0] / Math.max(least[0], 1), most[1] / Math.max(least[1], 1)) > NOTICEABLE_SCALE;
    }
    if (tiling >= Tiling.Repeat) {
      u.constant %= 2 * this.raster.width;
      v.constant %= 2 * this.raster.height;
    }
    this.mapping = projective ? Mapping.Projective : this.affineMapping();
    if (this.mapping === Mapping.WholePixels) this.filter = Filter.Nearest;
    if (tiling === Tiling.Repeat)
      this.raster = prefilter.repeated(image, this.raster, this.mapping === Mapping.WholePixels);
  }

  /** `fill` is straight sRGBA. */
  write(sampler: Sampler, fill: readonly number[]): void {
    const { u, v, w, raster } = this;
    const { format } = raster;
    sampler.ux = u.perColumn;
    sampler.uy = u.perRow;
    sampler.u0 = u.constant;
    sampler.vx = v.perColumn;
    sampler.vy = v.perRow;
    sampler.v0 = v.constant;
    sampler.wx = w.perColumn;
    sampler.wy = w.perRow;
    sampler.w0 = w.constant;
    sampler.pixels = raster.address;
    sampler.stride = raster.stride;
    sampler.width = raster.width;
    sampler.height = raster.height;
    sampler.maxima = format.maxima;
    sampler.straight = Number(format.straight);
    sampler.tiling = this.tiling;
    sampler.filter = this.filter;
    sampler.mapping = this.mapping;
    sampler.supersamples = Number(this.supersamples);
    const alpha = this.tiling === Tiling.Fill ? fill[3] : 0;
    const { linear } = format;
    sampler.fillRed = alpha * (linear ? toLinear(fill[0]) : fill[0]);
    sampler.fillGreen = alpha * (linear ? toLinear(fill[1]) : fill[1]);
    sampler.fillBlue = alpha * (linear ? toLinear(fill[2]) : fill[2]);
    sampler.fillAlpha = alpha;
    sampler.fill = bytesWord(sampler.fillRed, sampler.fillGreen, sampler.fillBlue, alpha);
  }

  private affineMapping(): Mapping {
    const { u, v } = this;
    if (u.perRow !== 0 || v.perColumn !== 0) return Mapping.Affine;
    const moved = Math.fround(u.perColumn) === 1 && Math.fround(v.perRow) === 1;
    const whole = this.filter === Filter.Nearest ? isNearby : isPixelCentre;
    if (!moved || !whole(Math.fround(u.constant)) || !whole(Math.fround(v.constant))) {
      const modest = Math.max(Math.abs(u.perColumn), Math.abs(v.perRow)) <= MOST_UPRIGHT_STEP;
      const upright = modest && this.tiling === Tiling.Pad && isNearby(u.constant) && isNearby(v.constant);
      return upright ? Mapping.Upright : Mapping.Affine;
    }
    u.constant = Math.floor(Math.fround(u.constant)) + 0.5;
    v.constant = Math.floor(Math.fround(v.constant)) + 0.5;
    return Mapping.WholePixels;
  }

  /** In perspective, it takes the extremes to be at the corners. */
  private measure({ width, height }: DeviceImage, projective: boolean): void {
    const { u, v, w, least, most } = this;
    least.fill(Infinity);
    most.fill(0);
    for (let corner = 0; corner < (projective ? 4 : 1); corner++) {
      const x = corner & 1 ? width : 0;
      const y = corner & 2 ? height : 0;
      // The gradients of u - x w and v - y w. The corner is the pixel at which both forms are 0.
      const uColumn = u.perColumn - x * w.perColumn;
      const uRow = u.perRow - x * w.perRow;
      const uConstant = u.constant - x * w.constant;
      const vColumn = v.perColumn - y * w.perColumn;
      const vRow = v.perRow - y * w.perRow;
      const vConstant = v.constant - y * w.constant;
      const columnPart = w.perColumn * (uRow * vConstant - vRow * uConstant);
      const rowPart = w.perRow * (vColumn * uConstant - uColumn * vConstant);
      const depth = projective ? (columnPart + rowPart) / (uColumn * vRow - uRow * vColumn) + w.constant : 1;
      const along = Math.hypot(uColumn, uRow) / depth;
      const up = Math.hypot(vColumn, vRow) / depth;
      least[0] = Math.min(least[0], along);
      least[1] = Math.min(least[1], up);
      most[0] = Math.max(most[0], along);
      most[1] = Math.max(most[1], up);
    }
  }

  /** Swaps the image for a copy that is filtered for the size at which it will appear. */
  private shrink(image: DeviceImage, projective: boolean, prefilter: Prefilter): void {
    const { u, v } = this;
    const width = shrunkSide(image.width, this.least[0]);
    const height = shrunkSide(image.height, this.least[1]);
    if (width === image.width && height === image.height) return;
    // In perspective, a finer copy would only take more samples.
    const offGrid = !projective && !(meetsGrid(u, image.width, width) && meetsGrid(v, image.height, height));
    this.raster = prefilter.shrunk(image, width, height, offGrid ? 'fine' : 'plain', this.tiling === Tiling.Repeat);
    scaleForm(u, this.raster.width / image.width);
    scaleForm(v, this.raster.height / image.height);
  }
}

/** Whether a side of the image covers exactly `shown` whole pixels of the surface, or else is not shrunk. */
function meetsGrid({ perColumn, perRow, constant }: LinearForm, side: number, shown: number): boolean {
  const step = perColumn + perRow;
  const start = 0.5 - constant / step;
  const error = Math.abs(start - Math.round(start)) + Math.abs(side / Math.abs(step) - shown);
  return shown === side || (perColumn * perRow === 0 && error < GRID_TOLERANCE_PX);
}

function shrunkSide(side: number, scale: number): number {
  return scale > NOTICEABLE_SCALE ? Math.max(1, Math.round(side / scale)) : side;
}
