// Text layout, after SVG 2, section 11.5: characters and spans in, placed clusters out.
// It works along and across the line; vertical text is the same line, turned a quarter clockwise.
import { type Affine, compose, IDENTITY, multiply, rotation, scaling, translation } from '../../scene/affine.js';
import { shareBefore } from '../../scene/nodes/text.js';
import type { FontBook } from '../../scene/text/font-book.js';
import type { PlacedCluster } from '../../scene/text/glyph-nodes.js';
import { shapeLine } from '../../scene/text/shaping.js';
import { positionsOf } from './positions.js';
import type { Content, Span } from './spans.js';
import { fitLengths, type Slot } from './text-length.js';
import { type Track, trackOf } from './track.js';
import { heightOf, isVertical, type Typography, typographyOf } from './typography.js';

export interface Letter extends PlacedCluster {
  /** Of its first character in the text. */
  readonly index: number;
  readonly span: Span;
  readonly typography: Typography;
  /** With spacing, in the cluster's coordinates. */
  readonly advance: number;
  /** Whether it follows straight on from the letter before. */
  readonly continues: boolean;
}

/** How far `dx` and `dy` have moved each character of a chunk. They add up in the order of writing, whatever is seen. */
type Shifts = Record<'along' | 'across', readonly number[]>;

const WORD_SEPARATOR = /[ \u00a0\u1361]/;

export class Layout {
  /** Chunk by chunk, and within each in visual order. */
  readonly letters: Letter[] = [];
  readonly vertical: boolean;
  private readonly typographies = new Map<Span, Typography>();
  private readonly tracks = new Map<Span, Track | undefined>();
  private readonly moves: Record<'along' | 'across' | 'shiftAlong' | 'shiftAcross' | 'rotate', (number | undefined)[]>;
  /** The current text position. On a path it is the distance along that, and the offset from it. */
  private along = 0;
  private across = 0;

  constructor(
    private readonly content: Content,
    private readonly book: FontBook,
  ) {
    const { text, root, spanAt } = content;
    this.vertical = isVertical(root.instance.style);
    const { x, y, dx, dy, rotate } = positionsOf(content);
    const negated = (values: typeof x): typeof x => values.map((value) => value && -value);
    this.moves = this.vertical
      ? { along: y, across: negated(x), shiftAlong: dy, shiftAcross: negated(dx), rotate }
      : { along: x, across: y, shiftAlong: dx, shiftAcross: dy, rotate };

    // A chunk starts at each absolute position, and where a path starts or ends.
    for (let start = 0, end = 1; start < text.length; end++) {
      const changesPath = spanAt[end] !== spanAt[end - 1] && pathOf(spanAt[end]) !== pathOf(spanAt[start]);
      if (end < text.length && !changesPath && ((x[end] ?? y[end]) === undefined || joinsLast(text, end))) continue;
      this.layOutChunk(start, end);
      start = end;
    }
  }

  typographyOf(span: Span): Typography {
    let typography = this.typographies.get(span);
    if (typography === undefined) {
      typography = typographyOf(span.instance, span.parent && this.typographyOf(span.parent), this.book, this.vertical);
      this.typographies.set(span, typography);
    }
    return typography;
  }

  private layOutChunk(start: number, end: number): void {
    const { moves, content } = this;
    const first = content.spanAt[start];
    const path = pathOf(first);
    const track = path && this.trackOf(path);
    if (path && !track) return;
    if (start === path?.start) this.along = this.across = 0;
    const origin = moves.along[start] ?? this.along;
    if (!path) this.across = moves.across[start] ?? this.across;

    const slots = this.shape(start, end);
    fitLengths(slots, start, end, this.vertical);
    const { textAnchor, direction } = first.instance.style;
    const shifts = {
      along: runningSums(moves.shiftAlong, start, end),
      across: runningSums(moves.shiftAcross, start, end),
    };
    const { length, left, right } = measure(slots, shifts.along, start);
    const before = left + (right - left) * shareBefore(textAnchor, direction);

    const pathEnd = this.place(slots, start, origin - before, shifts, track);
    this.along = origin + (direction === 'rtl' ? -length : length) + shifts.along[end - 1 - start];
    this.across += shifts.across[end - 1 - start];
    if (pathEnd && end === path?.end)
      [this.along, this.across] = this.vertical ? [pathEnd[5], -pathEnd[4]] : [pathEnd[4], pathEnd[5]];
  }

  /** Returns the frame at the end of the last letter that is on a track. */
  private place(
    slots: readonly Slot[],
    start: number,
    left: number,
    shifts: Shifts,
    track: Track | undefined,
  ): Affine | undefined {
    const toText = this.vertical ? rotation(90) : IDENTITY;
    let lastEnd: Affine | undefined;
    let pen = left;
    /** The index in `shifts` of the letter before, unless that is turned or on a track. */
    let previous: number | undefined;
    for (const { cluster, index, span, advance, stretch } of slots) {
      const shiftAlong = shifts.along[index - start];
      const shiftAcross = shifts.across[index - start];
      const along = pen + shiftAlong;
      pen += advance;
      const degrees = this.moves.rotate[index] ?? 0;
      const isStraight = !track && degrees === 0;
      const continues =
        isStraight &&
        previous !== undefined &&
        shiftAlong === shifts.along[previous] &&
        shiftAcross === shifts.across[previous];
      previous = isStraight ? index - start : undefined;

      const half = (cluster.advance * stretch) / 2;
      const frame = track ? track.frameAt(track.startOffset + along + half) : toText;
      if (frame === undefined) continue;
      if (track) lastEnd = multiply(frame, translation(advance - half, 0));
      const typography = this.typographyOf(span);
      const { drop, metrics, setting } = typography;
      const down = cluster.upright ? drop - setting.size * heightOf('central', metrics) : drop;
      const at = track ? -half : along;
      const turned = degrees === 0 ? IDENTITY : rotation(degrees);
      const local = compose(
        translation(at, this.across + shiftAcross + down),
        turned,
        stretch === 1 ? IDENTITY : scaling(stretch, 1),
      );
      const transform = multiply(frame, local);
      this.letters.push({ cluster, transform, index, span, typography, advance: advance / stretch || 0, continues });
    }
    return lastEnd;
  }

  private shape(start: number, end: number): Slot[] {
    const { spanAt } = this.content;
    const text = this.content.text.slice(start, end);
    const settingAt = (index: number): Typography['setting'] => this.typographyOf(spanAt[start + index]).setting;
    const clusters = shapeLine({ text, direction: spanAt[start].instance.style.direction, settingAt }, (reason, at) => {
      const { instance } = spanAt[start + at];
      if (instance.style.visibility === 'visible' && instance.style.fontSize > 0) instance.drop(reason);
    });
    return clusters.map((cluster, order) => {
      const index = start + cluster.index;
      const span = spanAt[index];
      const { letterSpacing, wordSpacing } = this.typographyOf(span);
      let { advance } = cluster;
      // Letters that join are not pulled apart, and no space is added at the end of a line.
      if (!cluster.cursive && order < clusters.length - 1) advance += letterSpacing;
      if (wordSpacing !== 0 && WORD_SEPARATOR.test(text[cluster.index])) advance += wordSpacing;
      return { cluster, index, span, advance, stretch: 1 };
    });
  }

  private trackOf(path: Span): Track | undefined {
    if (!this.tracks.has(path)) this.tracks.set(path, trackOf(path.instance));
    return this.tracks.get(path);
  }
}

function runningSums(steps: readonly (number | undefined)[], start: number, end: number): number[] {
  const sums: number[] = [];
  for (let at = start, sum = 0; at < end; at++) sums.push((sum += steps[at] ?? 0));
  return sums;
}

/** A chunk's length without its shifts, and its ends with them. The first shift moves the whole, and so does not count. */
function measure(
  slots: readonly Slot[],
  shifts: readonly number[],
  start: number,
): Record<'length' | 'left' | 'right', number> {
  let [length, left, right] = [0, Infinity, -Infinity];
  for (const { index, advance } of slots) {
    const at = length + shifts[index - start] - shifts[0];
    left = Math.min(left, at);
    right = Math.max(right, at + advance);
    length += advance;
  }
  // Spacing so tight that letters step backwards does not move the anchor.
  return shifts.some((shift) => shift !== shifts[0]) ? { length, left, right } : { length, left: 0, right: length };
}

function pathOf(span: Span | undefined): Span | undefined {
  return span && (span.instance.element.name === 'textPath' ? span : pathOf(span.parent));
}

/** Whether the character is drawn as part of the one before it, so that a position of its own cannot part them. */
function joinsLast(text: string, index: number): boolean {
  return text[index - 1] === '\u200d' || /^[\p{M}\p{EMod}\u200d]/u.test(text.slice(index, index + 2));
}
