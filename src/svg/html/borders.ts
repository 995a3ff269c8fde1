// A box's border properties in; out comes the one solid line that goes round it, or what keeps it from being that.
import type { Colour } from '../../scene/paint.js';
import { colour, type Style } from '../style/properties.js';
import { parseLength } from '../values/lengths.js';
import { SIDES } from './longhands.js';

export interface Border {
  readonly width: number;
  readonly paint: Colour;
}

const WIDTHS = new Map(Object.entries({ thin: 1, medium: 3, initial: 3, unset: 3, thick: 5 }));
const NO_LINE = /^(?:none|hidden|initial|unset)$/;

/** `undrawn` is the declaration to blame. Neither is set if no side has both a width and a style. */
export function borderOf(
  css: ReadonlyMap<string, string>,
  style: Style,
): { border?: Border; undrawn?: [string, string] } {
  const sides = SIDES.flatMap((side) => {
    const texts = ['width', 'style', 'color'].map(
      (part) => css.get(`border-${side}-${part}`)?.toLowerCase() ?? 'initial',
    );
    const [widthText, line, colourText] = texts;
    const width = WIDTHS.get(widthText) ?? parseLength(widthText, style)?.value;
    if (width === 0 || NO_LINE.test(line)) return [];
    const paint = /^(?:initial|unset)$/.test(colourText) ? style.color : colour(colourText, style);
    return { side, text: texts.filter((text) => text !== 'initial').join(' '), width, line, paint };
  });
  if (sides.length === 0) return {};
  const [{ side, text, width, line, paint }] = sides;
  const alike = sides.filter(
    (other) => other.width === width && other.line === line && String(other.paint) === String(paint),
  );
  if (alike.length < SIDES.length) return { undrawn: [`border-${side}`, text] };
  return line === 'solid' && width !== undefined && paint
    ? { border: { width, paint } }
    : { undrawn: ['border', text] };
}
