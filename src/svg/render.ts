// `renderSvg`: the process's backlog of pictures, and what a caller gets for each.
import { encodePng, encodePngAsync } from '../codec/png.js';
import { Backlog } from './backlog/backlog.js';
import { Helpers } from './backlog/helpers.js';
import type { RenderOptions, SvgInput } from './options.js';
import { type Picture, preparePicture } from './picture.js';

export interface RenderedSvg extends Picture {
  toPng(): Uint8Array;
  /** The same bytes, with turns of the event loop while a large picture is compressed. */
  toPngAsync(): Promise<Uint8Array>;
}

const backlog = new Backlog(async (order) => (await preparePicture(order)).draw(), new Helpers());

export async function renderSvg(input: SvgInput, options: RenderOptions = {}): Promise<RenderedSvg> {
  const picture = await backlog.add({ input, options });
  const { width, height, data, warnings } = picture;
  return { width, height, data, warnings, toPng: () => encodePng(picture), toPngAsync: () => encodePngAsync(picture) };
}
