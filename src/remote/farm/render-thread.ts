// Draws a farm's jobs, on a thread of its own so that the worker can go on renewing its lease.

import { renderSvg } from '../../svg/index.js';
import type { Job } from './queue.js';

export interface RenderTask extends Pick<Job, 'fileName' | 'options'> {
  readonly source: Uint8Array;
  readonly hostThreads: number | undefined;
}

export interface Rendered {
  readonly png: Uint8Array;
  readonly warnings: readonly string[];
}

/** The options are picked one by one, so that no job can name a folder on this machine. */
export default async function render({ source, fileName, options, hostThreads }: RenderTask): Promise<Rendered> {
  const { width, height, background, lenient } = options;
  const picture = await renderSvg(source, { fileName, width, height, background, lenient, hostThreads });
  return { png: picture.toPng(), warnings: picture.warnings };
}
