// A scene's stroke with its defaults filled in, in the form that drawing, bounds and picking all read.
import { Cap, Join, StrokeStyle } from '../geometry/stroke-style.js';
import type { Stroke } from './paint.js';

const CAPS = { butt: Cap.Butt, round: Cap.Round, square: Cap.Square };
const JOINS = { miter: Join.Miter, round: Join.Round, bevel: Join.Bevel, 'miter-clip': Join.MiterClip };

const SOLID: readonly number[] = [];

export function strokeStyleOf(stroke: Stroke): StrokeStyle {
  const style = new StrokeStyle();
  style.width = stroke.width ?? 1;
  style.cap = CAPS[stroke.cap ?? 'butt'];
  style.join = JOINS[stroke.join ?? 'miter'];
  style.miterLimit = Math.max(1, stroke.miterLimit ?? 4);
  style.dashes = stroke.dashes?.some((length) => length > 0) ? periodOf(stroke.dashes) : SOLID;
  style.dashPhase = stroke.dashOffset ?? 0;
  style.dashPhaseReset = true;
  return style;
}

/** An odd number of lengths goes round twice, as dashes and then as gaps. */
export function periodOf(dashes: readonly number[]): readonly number[] {
  return dashes.length % 2 === 0 ? dashes : [...dashes, ...dashes];
}
