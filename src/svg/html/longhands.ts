// A declaration in, the box properties that it sets out, so that a later one can replace any part of a shorthand.
import { wordsOf } from '../values/calls.js';

export const SIDES = ['top', 'right', 'bottom', 'left'] as const;

const BY_SIDE = /^(margin|padding|border(?=-))(-width|-style|-color)?$/;
const BORDER = /^border(?:-(top|right|bottom|left))?$/;
const LINE_STYLE = /^(?:none|hidden|solid|double|dotted|dashed|groove|ridge|inset|outset)$/i;
const LINE_WIDTH = /^(?:[\d.+]|(?:thin|medium|thick)$|(?:calc|min|max|clamp)\()/i;

export function longhandsOf(name: string, text: string): [string, string][] {
  const bySide = BY_SIDE.exec(name);
  if (bySide) {
    const [, property, part = ''] = bySide;
    const [top = '0', right = top, bottom = top, left = right] = wordsOf(text);
    return [top, right, bottom, left].map((value, i) => [`${property}-${SIDES[i]}${part}`, value]);
  }
  const border = BORDER.exec(name);
  if (border) return (border[1] ? [border[1]] : SIDES).flatMap((side) => borderLonghands(side, wordsOf(text)));
  if (name === 'white-space') return [['text-wrap-mode', /^(?:pre|.*nowrap.*)$/i.test(text) ? 'nowrap' : text]];
  if (name === 'text-wrap' && /^(?:wrap|nowrap|initial|inherit|unset)$/i.test(text)) return [['text-wrap-mode', text]];
  return [[name, text]];
}

function borderLonghands(side: string, words: readonly string[]): [string, string][] {
  return [
    [`border-${side}-width`, words.find((word) => LINE_WIDTH.test(word)) ?? 'initial'],
    [`border-${side}-style`, words.find((word) => LINE_STYLE.test(word)) ?? 'initial'],
    [`border-${side}-color`, words.find((word) => !LINE_WIDTH.test(word) && !LINE_STYLE.test(word)) ?? 'initial'],
  ];
}
