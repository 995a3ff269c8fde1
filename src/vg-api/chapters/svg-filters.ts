import type { NoiseAxis, Scene } from '../../driver/filters/filter.js';
import { finiteFloat } from '../../geometry/float32.js';
import { LightType } from '../../kernels/shared/filters.js';
import { type Flag, toInt, toUnit } from '../arguments.js';
import { Chapter } from '../chapter.js';
import { type Enum, nameOf, valuesOf, VG } from '../constants.js';
import { illegalArgument, notOneOf } from '../errors.js';
import {
  filterImages,
  gridOf,
  requireChannel,
  requireElements,
  requireWindow,
  tiledImage,
} from '../filter-arguments.js';
import type { VGImage } from '../handles.js';
import { MAX_IMAGE_SIDE, MAX_KERNEL_SIZE } from '../parameters/limits.js';

const LIGHT_TYPES = new Map<number, LightType>([
  [VG.LIGHT_DISTANT_QVG, LightType.Distant],
  [VG.LIGHT_POINT_QVG, LightType.Point],
  [VG.LIGHT_SPOT_QVG, LightType.Spot],
]);

/** How much of one image is kept: a constant, and a multiple of the other's alpha. */
type Share = readonly [number, number];
const NONE: Share = [0, 0];
const ALL: Share = [1, 0];
const INSIDE: Share = [0, 1];
const OUTSIDE: Share = [1, -1];

/** The shares of the source and of the backdrop. */
const PORTER_DUFF = new Map<number, readonly [Share, Share]>([
  [VG.BLEND_CLEAR_KHR, [NONE, NONE]],
  [VG.BLEND_SRC, [ALL, NONE]],
  [VG.BLEND_DST_KHR, [NONE, ALL]],
  [VG.BLEND_SRC_OVER, [ALL, OUTSIDE]],
  [VG.BLEND_DST_OVER, [OUTSIDE, ALL]],
  [VG.BLEND_SRC_IN, [INSIDE, NONE]],
  [VG.BLEND_DST_IN, [NONE, INSIDE]],
  [VG.BLEND_SRC_OUT_KHR, [OUTSIDE, NONE]],
  [VG.BLEND_DST_OUT_KHR, [NONE, OUTSIDE]],
  [VG.BLEND_SRC_ATOP_KHR, [INSIDE, OUTSIDE]],
  [VG.BLEND_DST_ATOP_KHR, [OUTSIDE, INSIDE]],
  [VG.BLEND_XOR_KHR, [OUTSIDE, OUTSIDE]],
  [VG.BLEND_ADDITIVE, [ALL, ALL]],
]);

/** VG_QVG_svg_filters: what SVG's filters need beyond chapter 12. Its rules on formats, masks and areas hold here too. */
export class SvgFilterCalls extends Chapter {
  /** As `convolve`, with a kernel of floats. In a premultiplied filter format, a colour's bias is premultiplied too. */
  convolveQVG(
    dst: VGImage,
    src: VGImage,
    kernelWidth: number,
    kernelHeight: number,
    shiftX: number,
    shiftY: number,
    kernel: ArrayLike<number>,
    bias: number,
    tilingMode: Enum<'VGTilingMode'>,
  ): void {
    const { state } = this;
    const [to, from] = filterImages(state, dst, { src });
    const window = requireWindow(kernelWidth, kernelHeight, shiftX, shiftY, MAX_KERNEL_SIZE);
    const weights = { grid: gridOf(requireElements('kernel', kernel, window.width * window.height), window) };
    const convolution = { window, weights, bias: finiteFloat(bias), premultipliesBias: to.format.premultiplied };
    state.renderer.filters.convolve(to, tiledImage(state, from, tilingMode), convolution);
  }

  /** Takes each channel's least (erode) or greatest (dilate) value in a window, which lies as a kernel of `convolve`. */
  morphologyQVG(
    dst: VGImage,
    src: VGImage,
    operation: Enum<'VGMorphologyQVG'>,
    kernelWidth: number,
    kernelHeight: number,
    shiftX: number,
    shiftY: number,
    tilingMode: Enum<'VGTilingMode'>,
  ): void {
    const { state } = this;
    const [to, from] = filterImages(state, dst, { src });
    if (!valuesOf('VGMorphologyQVG').includes(operation)) throw notOneOf('operation', 'VGMorphologyQVG', operation);
    const window = requireWindow(kernelWidth, kernelHeight, shiftX, shiftY, 2 * MAX_IMAGE_SIDE + 1);
    state.renderer.filters.morph(to, tiledImage(state, from, tilingMode), window, operation === VG.DILATE_QVG);
  }

  /** Makes each channel `k1 * a * b + k2 * a + k3 * b + k4`, from a in `src1` and b in `src2`. */
  arithmeticQVG(dst: VGImage, src1: VGImage, src2: VGImage, k1: number, k2: number, k3: number, k4: number): void {
    const [to, first, second] = filterImages(this.state, dst, { src1, src2 });
    this.state.renderer.filters.arithmetic(to, first, second, [k1, k2, k3, k4, 0, 0].map(finiteFloat));
  }

  /** Puts `src` on `backdrop` by a Porter-Duff mode. Unlike a draw, it mixes in the filter's colour space. */
  compositeQVG(dst: VGImage, src: VGImage, backdrop: VGImage, mode: Enum<'VGBlendMode'>): void {
    const [to, first, second] = filterImages(this.state, dst, { src, backdrop });
    const shares = PORTER_DUFF.get(mode);
    if (!shares) throw illegalArgument('mode', `must be a Porter-Duff mode, not ${nameOf('VGBlendMode', mode)}`);
    const [[k2, k5], [k3, k6]] = shares;
    const format = { linear: to.format.linear, premultiplied: true };
    this.state.renderer.filters.arithmetic({ ...to, format }, first, second, [0, k2, k3, 0, k5, k6]);
  }

  /**
   * Fetches each pixel from `scale * (c - 0.5)` pixels away along each axis, where c is a straight channel of `map`.
   * Beyond its edges `src` is transparent.
   */
  displaceQVG(
    dst: VGImage,
    src: VGImage,
    map: VGImage,
    scaleX: number,
    scaleY: number,
    channelX: Enum<'VGImageChannel'>,
    channelY: Enum<'VGImageChannel'>,
  ): void {
    const [to, from, shifts] = filterImages(this.state, dst, { src, map });
    const channels = [requireChannel('channelX', channelX), requireChannel('channelY', channelY)];
    this.state.renderer.filters.displace(to, from, shifts, [scaleX, scaleY].map(finiteFloat), channels);
  }

  /**
   * Lights a matt surface whose height in pixels is `surfaceScale` times the alpha of `src`. `light` is 11 numbers: its
   * sRGB colour; its x, y and z in pixels (if distant, its direction); and, read only for a spot light, the x, y and z
   * that it points at, the exponent that focuses it, and the angle in degrees from its axis to its edge.
   */
  diffuseLightQVG(
    dst: VGImage,
    src: VGImage,
    surfaceScale: number,
    diffuseConstant: number,
    lightType: Enum<'VGLightTypeQVG'>,
    light: ArrayLike<number>,
  ): void {
    const [to, from] = filterImages(this.state, dst, { src });
    this.state.renderer.filters.light(to, from, sceneOf(surfaceScale, diffuseConstant, undefined, lightType, light));
  }

  /** As `diffuseLightQVG`, for the highlights of a shiny surface. A pixel is as opaque as its brightest channel. */
  specularLightQVG(
    dst: VGImage,
    src: VGImage,
    surfaceScale: number,
    specularConstant: number,
    specularExponent: number,
    lightType: Enum<'VGLightTypeQVG'>,
    light: ArrayLike<number>,
  ): void {
    const [to, from] = filterImages(this.state, dst, { src });
    const scene = sceneOf(surfaceScale, specularConstant, finiteFloat(specularExponent), lightType, light);
    this.state.renderer.filters.light(to, from, scene);
  }

  /**
   * Fills `dst` with SVG's Perlin noise, as straight colours. Each axis is five numbers: the base frequency; the
   * coordinate of the first pixel, and the step to the next; and the start and length of a tile to stitch, or zeros.
   */
  turbulenceQVG(
    dst: VGImage,
    axisX: ArrayLike<number>,
    axisY: ArrayLike<number>,
    numOctaves: number,
    seed: number,
    fractalNoise: Flag,
  ): void {
    const [to] = filterImages(this.state, dst, {});
    const octaves = toInt(numOctaves);
    if (octaves < 0) throw illegalArgument('numOctaves', `must be at least 0, not ${numOctaves}`);
    const x = noiseAxis('axisX', axisX);
    const y = noiseAxis('axisY', axisY);
    this.state.renderer.filters.turbulence(to, { x, y, octaves, seed: toInt(seed), fractal: Boolean(fractalNoise) });
  }
}

function sceneOf(
  surfaceScale: number,
  constant: number,
  specularExponent: number | undefined,
  lightType: number,
  light: ArrayLike<number>,
): Scene {
  const type = LIGHT_TYPES.get(lightType);
  if (type === undefined) throw notOneOf('lightType', 'VGLightTypeQVG', lightType);
  const [red, green, blue, x, y, z, atX, atY, atZ, focus, coneDegrees] = requireElements('light', light, 11);
  return {
    surfaceScale: finiteFloat(surfaceScale),
    constant: finiteFloat(constant),
    specularExponent,
    colour: [toUnit(red), toUnit(green), toUnit(blue)],
    type,
    position: [x, y, z],
    pointsAt: [atX, atY, atZ],
    focus,
    coneDegrees,
  };
}

function noiseAxis(argument: string, values: ArrayLike<number>): NoiseAxis {
  const [frequency, origin, step, tileStart, tileLength] = requireElements(argument, values, 5);
  if (frequency < 0 || tileLength < 0)
    throw illegalArgument(argument, 'must have no negative frequency or tile length');
  return { frequency, origin, step, tileStart, tileLength };
}
