// The `x`, `y`, `dx`, `dy` and `rotate` lists of a text's spans, dealt out to its characters.
import { type Axis, parseLengths } from '../values/lengths.js';
import { parseNumbers } from '../values/scanner.js';
import type { Content } from './spans.js';

/** Each is sparse, and indexed by a character's first UTF-16 unit. */
export type Positions = Record<'x' | 'y' | 'dx' | 'dy' | 'rotate', (number | undefined)[]>;

const LISTS: readonly [keyof Positions, Axis][] = [
  ['x', 'x'],
  ['y', 'y'],
  ['dx', 'x'],
  ['dy', 'y'],
];

/** `rotate` takes bare numbers, and a list with anything else is invalid as a whole. */
const HAS_UNIT = /[^\d\s.,e+-]/i;

/** An inner span's values replace an outer's. */
export function positionsOf({ text, spans }: Content): Positions {
  const positions: Positions = { x: [], y: [], dx: [], dy: [], rotate: [] };
  for (const { instance, start, end } of spans) {
    const { name: tag, attributes } = instance.element;
    if (tag === 'textPath') continue;
    const deal = (name: keyof Positions, values: readonly number[], repeatsLast: boolean): void => {
      for (let at = start, i = 0; at < end && i < values.length; at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1) {
        positions[name][at] = values[i];
        if (!repeatsLast || i < values.length - 1) i++;
      }
    };
    for (const [name, axis] of LISTS) {
      const lengths = parseLengths(attributes.get(name), instance.style) ?? [];
      deal(
        name,
        lengths.map((length) => instance.resolve(length, axis)),
        false,
      );
    }
    const rotate = attributes.get('rotate');
    if (rotate && !HAS_UNIT.test(rotate)) deal('rotate', parseNumbers(rotate), true);
  }
  return positions;
}
