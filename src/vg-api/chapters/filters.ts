import { finiteFloat } from '../../geometry/float32.js';
import { type Flag, requireArray } from '../arguments.js';
import { Chapter } from '../chapter.js';
import { type Enum, VG } from '../constants.js';
import { illegalArgument } from '../errors.js';
import {
  filterFormat,
  filterImages,
  gridOf,
  requireChannel,
  requireElements,
  requireWindow,
  tiledImage,
} from '../filter-arguments.js';
import type { VGImage } from '../handles.js';
import { MAX_GAUSSIAN_STD_DEVIATION, MAX_KERNEL_SIZE, MAX_SEPARABLE_KERNEL_SIZE } from '../parameters/limits.js';

const TABLE_ENTRIES = 256;

/**
 * Chapter 12: image filters. Each works in the format that `VG.FILTER_FORMAT_LINEAR` and `_PREMULTIPLIED` select, and
 * writes the channels in `VG.FILTER_CHANNEL_MASK`, wherever `dst` and `src` meet with their lower left corners aligned.
 */
export class FilterCalls extends Chapter {
  /** `matrix` is five columns of four: what red, green, blue and alpha each add to a pixel, and a constant colour. */
  colorMatrix(dst: VGImage, src: VGImage, matrix: ArrayLike<number>): void {
    const [to, from] = filterImages(this.state, dst, { src });
    this.state.renderer.filters.colourMatrix(to, from, requireElements('matrix', matrix, 20));
  }

  /** Convolves with 16-bit integers, given in columns. Pixel (x, y) is made from those at (x - shiftX, y - shiftY) on. */
  convolve(
    dst: VGImage,
    src: VGImage,
    kernelWidth: number,
    kernelHeight: number,
    shiftX: number,
    shiftY: number,
    kernel: ArrayLike<number>,
    scale: number,
    bias: number,
    tilingMode: Enum<'VGTilingMode'>,
  ): void {
    const { state } = this;
    const [to, from] = filterImages(state, dst, { src });
    const window = requireWindow(kernelWidth, kernelHeight, shiftX, shiftY, MAX_KERNEL_SIZE);
    const grid = gridOf(scaledShorts('kernel', kernel, window.width * window.height, scale), window);
    const convolution = { window, weights: { grid }, bias: finiteFloat(bias), premultipliesBias: false };
    state.renderer.filters.convolve(to, tiledImage(state, from, tilingMode), convolution);
  }

  /** As `convolve`, with the kernel whose entry (i, j) is `kernelX[i] * kernelY[j]`. */
  separableConvolve(
    dst: VGImage,
    src: VGImage,
    kernelWidth: number,
    kernelHeight: number,
    shiftX: number,
    shiftY: number,
    kernelX: ArrayLike<number>,
    kernelY: ArrayLike<number>,
    scale: number,
    bias: number,
    tilingMode: Enum<'VGTilingMode'>,
  ): void {
    const { state } = this;
    const [to, from] = filterImages(state, dst, { src });
    const window = requireWindow(kernelWidth, kernelHeight, shiftX, shiftY, MAX_SEPARABLE_KERNEL_SIZE);
    const weights = {
      alongX: scaledShorts('kernelX', kernelX, window.width, scale).reverse(),
      alongY: scaledShorts('kernelY', kernelY, window.height, 1).reverse(),
    };
    const convolution = { window, weights, bias: finiteFloat(bias), premultipliesBias: false };
    state.renderer.filters.convolve(to, tiledImage(state, from, tilingMode), convolution);
  }

  /** The deviations are in pixels. A wide blur takes no longer than a narrow one. */
  gaussianBlur(
    dst: VGImage,
    src: VGImage,
    stdDeviationX: number,
    stdDeviationY: number,
    tilingMode: Enum<'VGTilingMode'>,
  ): void {
    const { state } = this;
    const [to, from] = filterImages(state, dst, { src });
    const deviationX = requireDeviation('stdDeviationX', stdDeviationX);
    const deviationY = requireDeviation('stdDeviationY', stdDeviationY);
    state.renderer.filters.blur(to, tiledImage(state, from, tilingMode), deviationX, deviationY);
  }

  /** Passes each channel through its own table of 256 bytes. The two flags say what format the results are in. */
  lookup(
    dst: VGImage,
    src: VGImage,
    redLUT: ArrayLike<number>,
    greenLUT: ArrayLike<number>,
    blueLUT: ArrayLike<number>,
    alphaLUT: ArrayLike<number>,
    outputLinear: Flag,
    outputPremultiplied: Flag,
  ): void {
    const [to, from] = filterImages(this.state, dst, { src });
    const tables = [
      requireTable('redLUT', redLUT),
      requireTable('greenLUT', greenLUT),
      requireTable('blueLUT', blueLUT),
      requireTable('alphaLUT', alphaLUT),
    ];
    this.state.renderer.filters.lookUp(to, from, tables, filterFormat(outputLinear, outputPremultiplied));
  }

  /** Looks one channel up in a table of 256 colours, each 0xRRGGBBAA. An image that has only one channel uses that. */
  lookupSingle(
    dst: VGImage,
    src: VGImage,
    lookupTable: ArrayLike<number>,
    sourceChannel: Enum<'VGImageChannel'>,
    outputLinear: Flag,
    outputPremultiplied: Flag,
  ): void {
    const [to, from] = filterImages(this.state, dst, { src });
    const { luminance, hasColour } = from.format;
    const channel = requireChannel('sourceChannel', luminance ? VG.RED : hasColour ? sourceChannel : VG.ALPHA);
    const output = filterFormat(outputLinear, outputPremultiplied);
    this.state.renderer.filters.lookUpSingle(to, from, requireTable('lookupTable', lookupTable), channel, output);
  }
}

function scaledShorts(argument: string, values: ArrayLike<number>, count: number, scale: number): number[] {
  const factor = finiteFloat(scale);
  return requireElements(argument, values, count, (value) => {
    if (value === (value << 16) >> 16) return finiteFloat(value * factor);
    throw illegalArgument(argument, `must hold whole numbers from -32768 to 32767, not ${value}`);
  });
}

function requireDeviation(argument: string, value: number): number {
  const deviation = Math.fround(value);
  if (deviation > 0 && deviation <= MAX_GAUSSIAN_STD_DEVIATION) return deviation;
  throw illegalArgument(argument, `must be above 0 and at most ${MAX_GAUSSIAN_STD_DEVIATION}, not ${value}`);
}

function requireTable(argument: string, table: ArrayLike<number>): ArrayLike<number> {
  requireArray(argument, table, TABLE_ENTRIES);
  return table.length === TABLE_ENTRIES ? table : requireElements(argument, table, TABLE_ENTRIES, Number);
}
