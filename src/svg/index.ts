// SVG's public functions. Each loads its code on first use, so that a program which draws no SVG never pays for it.
import type { SvgDrawing } from './load.js';
import type { LoadOptions, RenderOptions, SvgInput } from './options.js';
import type { RenderedSvg } from './render.js';

export { SvgError } from './errors.js';
export type { LoadOptions, RenderedSvg, RenderOptions, SvgDrawing, SvgInput };

// Each import() resolves its specifier afresh, which costs as much as drawing a small icon.
let rendering: Promise<typeof import('./render.js')> | undefined;
let loading: Promise<typeof import('./load.js')> | undefined;

/**
 * Draws an SVG file.
 *
 * @throws SvgError if the file is malformed, passes a limit, or has something visible that cannot be drawn.
 * @example
 * const png = (await renderSvg(await readFile('logo.svg'), { width: 512 })).toPng();
 */
export async function renderSvg(input: SvgInput, options?: RenderOptions): Promise<RenderedSvg> {
  return (await (rendering ??= import('./render.js'))).renderSvg(input, options);
}

/** Reads an SVG file as nodes for a `Scene`. Each element's id becomes its node's name. It throws as `renderSvg` does. */
export async function loadSvg(input: SvgInput, options?: LoadOptions): Promise<SvgDrawing> {
  return (await (loading ??= import('./load.js'))).loadSvg(input, options);
}
