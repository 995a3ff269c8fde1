// An SVG file in, pixels out.
import { encodePng, encodePngAsync } from '../codec/png.js';
import type { RgbaImage } from '../codec/rgba-image.js';
import { requireWholeNumber } from '../gpgpu-sim/machine.js';
import type { Size } from '../scene/bounds.js';
import { type Framing, framingOf } from '../scene/framing.js';
import { withKeptContext } from '../scene/kept-context.js';
import { TRANSPARENT } from '../scene/paint.js';
import { Scene } from '../scene/scene.js';
import { VG } from '../vg-api/constants.js';
import { SvgError } from './errors.js';
import { LIMITS } from './limits.js';
import { loadSvg } from './load.js';
import type { RenderOptions, SvgInput } from './options.js';
import { inTurn } from './turns.js';
import { loadColour } from './values/colours.js';

export interface RenderedSvg extends RgbaImage {
  /** What `lenient` left out, and the units that counted as invalid. */
  readonly warnings: readonly string[];
  toPng(): Uint8Array;
  /** The same bytes, with turns of the event loop while a large picture is compressed. */
  toPngAsync(): Promise<Uint8Array>;
}

export function renderSvg(input: SvgInput, options: RenderOptions = {}): Promise<RenderedSvg> {
  return inTurn(() => render(input, options));
}

async function render(input: SvgInput, options: RenderOptions): Promise<RenderedSvg> {
  const background = typeof options.background === 'string' ? await loadColour(options.background) : options.background;
  const natural = await loadSvg(input, options);
  const { root, warnings } = natural;
  const { width, height, transform } = checkedFraming(natural, options);
  root.transform = transform;
  root.isolated = background !== undefined;

  const { machine, cores, hostThreads } = options;
  const data = withKeptContext({ width, height, machine, cores, hostThreads }, (vg, { willBeKept }) => {
    vg.setfv(VG.CLEAR_COLOR, background ?? TRANSPARENT);
    vg.clear(0, 0, width, height);
    const scene = new Scene(vg, root);
    scene.draw();
    const pixels = vg.toRgba();
    if (willBeKept) scene.close();
    return pixels;
  });
  const image = { width, height, data };
  return { width, height, data, warnings, toPng: () => encodePng(image), toPngAsync: () => encodePngAsync(image) };
}

function checkedFraming(natural: Size, { width, height, scale = 1, fileName = 'SVG' }: RenderOptions): Framing {
  if (width !== undefined) requireWholeNumber('width', width, 1, LIMITS.side);
  if (height !== undefined) requireWholeNumber('height', height, 1, LIMITS.side);
  if (!(scale > 0 && Number.isFinite(scale))) throw new RangeError(`scale must be a positive number, not ${scale}`);
  const size = framingOf(natural, { width, height, scale });
  if (size.width <= LIMITS.side && size.height <= LIMITS.side) return size;
  const reason = `the picture would be ${size.width}x${size.height}, but a side can have ${LIMITS.side} pixels at most`;
  throw new SvgError(`${reason}: ask for a smaller width or height`, fileName);
}
