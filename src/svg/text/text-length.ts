// `textLength`: spreads or stretches the clusters of a span to the length that it states.
import type { Cluster } from '../../scene/text/shaping.js';
import type { Span } from './spans.js';

/** A cluster of a chunk, before it is placed. */
export interface Slot {
  readonly cluster: Cluster;
  /** Of its first character in the text. */
  readonly index: number;
  readonly span: Span;
  advance: number;
  /** What its glyphs are scaled by, along the line. */
  stretch: number;
}

/** Fits the spans that lie wholly in the chunk from `start` to `end`. An outer one leaves an inner one's length alone. */
export function fitLengths(slots: readonly Slot[], start: number, end: number, vertical: boolean): void {
  const lengths = new Map<Span, number>();
  let last: Span | undefined;
  for (const slot of slots) {
    if (slot.span === last) continue;
    last = slot.span;
    for (let span: Span | undefined = last; span && span.start >= start && span.end <= end; span = span.parent) {
      const length = span.instance.length('textLength', vertical ? 'y' : 'x') ?? -1;
      if (length >= 0) lengths.set(span, length);
    }
  }

  const fixed = new Set<Slot>();
  for (const [span, length] of [...lengths].sort(([a], [b]) => a.end - a.start - (b.end - b.start))) {
    const inside = slots.filter(({ index }) => index >= span.start && index < span.end);
    const free = inside.filter((slot) => !fixed.has(slot));
    const excess = length - lengthOf(inside);
    if (span.instance.element.attributes.get('lengthAdjust') === 'spacingAndGlyphs') {
      const factor = Math.max(0, 1 + excess / lengthOf(free));
      for (const slot of Number.isFinite(factor) ? free : []) slot.advance *= slot.stretch = factor;
    } else {
      const spaced = free.filter((slot) => slot !== inside.at(-1));
      for (const slot of spaced) slot.advance += excess / spaced.length;
    }
    for (const slot of free) fixed.add(slot);
  }
}

function lengthOf(slots: readonly Slot[]): number {
  return slots.reduce((sum, { advance }) => sum + advance, 0);
}
