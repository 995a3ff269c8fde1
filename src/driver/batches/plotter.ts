import { Quality } from '../../kernels/shared/modes.js';
import type { DrawState } from '../draw-state.js';

/** How edges become flags. A batch has one plotter. */
export interface Plotter {
  /** Samples a pixel, as a power of two. */
  readonly sampleShift: number;
  readonly exact: boolean;
}

/** How far the mask tables can move an edge, in pixels: 0.035 by rounding its distance, and the rest its slope. */
export const TABLE_ERROR = 0.04;

const EXACT: Record<Quality, Plotter> = {
  [Quality.Aliased]: { sampleShift: 0, exact: true },
  [Quality.Faster]: { sampleShift: 3, exact: true },
  [Quality.Better]: { sampleShift: 4, exact: true },
};
/** One sample is quick to plot exactly, and a sample that a table moved would change a whole pixel. */
const USUAL: Record<Quality, Plotter> = {
  [Quality.Aliased]: EXACT[Quality.Aliased],
  [Quality.Faster]: { sampleShift: 3, exact: false },
  [Quality.Better]: { sampleShift: 4, exact: false },
};

export function plotterFor({ quality, tolerance }: DrawState): Plotter {
  return (tolerance >= TABLE_ERROR ? USUAL : EXACT)[quality];
}
