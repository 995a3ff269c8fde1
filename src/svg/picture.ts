// An SVG file in, pixels out, on the thread that asks.
import type { RgbaImage } from '../codec/rgba-image.js';
import { requireWholeNumber } from '../gpgpu-sim/machine.js';
import type { Size } from '../scene/bounds.js';
import { type Framing, framingOf } from '../scene/framing.js';
import { type Loan, withKeptContext } from '../scene/kept-context.js';
import { TRANSPARENT } from '../scene/paint.js';
import { Scene } from '../scene/scene.js';
import { VG } from '../vg-api/constants.js';
import type { Context } from '../vg-api/context.js';
import { VGError } from '../vg-api/errors.js';
import { SvgError, UNNAMED } from './errors.js';
import { LIMITS } from './limits.js';
import { loadSvg } from './load.js';
import type { RenderOptions, SvgInput } from './options.js';
import { loadColour } from './values/colours.js';

export interface Order {
  readonly input: SvgInput;
  readonly options: RenderOptions;
}

export interface Picture extends RgbaImage {
  /** What `lenient` left out, and the units that counted as invalid. */
  readonly warnings: readonly string[];
}

export interface PreparedPicture extends Size {
  draw(): Picture;
}

export async function preparePicture({ input, options }: Order): Promise<PreparedPicture> {
  const background = typeof options.background === 'string' ? await loadColour(options.background) : options.background;
  const natural = await loadSvg(input, options);
  const { root, warnings } = natural;
  const { width, height, transform } = checkedFraming(natural, options);
  root.transform = transform;
  root.isolated = background !== undefined;

  const paint = (vg: Context, { willBeKept }: Loan): Uint8Array => {
    vg.setfv(VG.CLEAR_COLOR, background ?? TRANSPARENT);
    vg.clear(0, 0, width, height);
    const scene = new Scene(vg, root, { drawnOnce: true });
    scene.draw();
    const pixels = vg.toRgba();
    if (willBeKept) scene.close();
    return pixels;
  };
  const draw = (): Picture => {
    const { machine, cores, hostThreads } = options;
    try {
      return { width, height, data: withKeptContext({ width, height, machine, cores, hostThreads }, paint), warnings };
    } catch (error) {
      throw asFaultOfFile(error, options);
    }
  };
  return { width, height, draw };
}

/** A file that passes one of the renderer's limits is refused as if it had passed one of SVG's own. */
function asFaultOfFile(error: unknown, { fileName = UNNAMED }: RenderOptions): unknown {
  if (!(error instanceof VGError && error.code === VG.OUT_OF_MEMORY_ERROR)) return error;
  const { message } = error.cause instanceof Error ? error.cause : error;
  return new SvgError(`it is too complex to draw. ${message}`, fileName, undefined, { cause: error });
}

function checkedFraming(natural: Size, { width, height, scale = 1, fileName = UNNAMED }: RenderOptions): Framing {
  if (width !== undefined) requireWholeNumber('width', width, 1, LIMITS.side);
  if (height !== undefined) requireWholeNumber('height', height, 1, LIMITS.side);
  if (!(scale > 0 && Number.isFinite(scale))) throw new RangeError(`scale must be a positive number, not ${scale}`);
  const size = framingOf(natural, { width, height, scale });
  if (size.width <= LIMITS.side && size.height <= LIMITS.side) return size;
  const reason = `the picture would be ${size.width}x${size.height}, but a side can have ${LIMITS.side} pixels at most`;
  throw new SvgError(`${reason}: ask for a smaller width or height`, fileName);
}
