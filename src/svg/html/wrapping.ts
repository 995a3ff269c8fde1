// Line breaking: measured pieces and a width in, the pieces of each line out.
import type { Laid } from './blocks.js';
import { SOFT_HYPHEN } from './breaks.js';
import { ownerOf, type Piece } from './pieces.js';
import type { Typesetter } from './typesetter.js';

export interface Measured extends Piece {
  readonly width: number;
  /** An inline block, laid out. */
  readonly laid?: Laid;
}

/** Widths that were stored by another program are rounded. */
const SLACK = 0.02;
const GRAPHEMES = new Intl.Segmenter();

export function widthOf(line: readonly Measured[]): number {
  return trimmed(line).reduce((sum, { width }) => sum + width, 0);
}

export function trimmed(line: readonly Measured[]): Measured[] {
  return line.slice(0, line.findLastIndex(({ hangs, content }) => !hangs && content !== '') + 1);
}

/** Each line takes as many words as fit, and at least one. A word is cut only if it is too long for a line of its own. */
export function breakLines(
  pieces: readonly Measured[],
  width: number,
  typesetter: Typesetter,
  isMeasuring = false,
): Measured[][] {
  const lines: Measured[][] = [];
  let line: Measured[] = [];
  let used = 0;
  const endLine = (): void => {
    lines.push(line);
    [line, used] = [[], 0];
  };
  const fits = (word: readonly Measured[]): boolean =>
    used + widthOf(hyphenated(placedAt(used, word, typesetter), typesetter)) <= width + SLACK;
  const wrapBefore = (word: readonly Measured[]): void => {
    if (used <= 0 || fits(word)) return;
    line = hyphenated(line, typesetter);
    endLine();
  };
  const append = (word: readonly Measured[]): void => {
    for (const piece of placedAt(used, word, typesetter)) {
      line.push(piece);
      used += piece.width;
    }
  };
  const cut = (piece: Measured): Measured[] => lettersOf(piece, typesetter);

  for (const word of wordsIn(pieces.flatMap((piece) => (breaksAll(piece) ? cut(piece) : piece)))) {
    wrapBefore(word);
    if (fits(word)) append(word);
    else {
      for (const part of wordsIn(word.flatMap((piece) => (mayBeCut(piece, isMeasuring) ? cut(piece) : piece)))) {
        wrapBefore(part);
        append(part);
      }
    }
    if (word[word.length - 1].ends === 'must') endLine();
  }
  if (line.length > 0) endLine();
  return lines;
}

/** The runs of pieces that stay on one line. */
function* wordsIn(pieces: readonly Measured[]): Generator<Measured[]> {
  for (let start = 0, end = 0; end < pieces.length; end++) {
    const { ends } = pieces[end];
    const next = pieces.at(end + 1);
    if (next && (ends === 'never' || (ends === 'may' && (next.hangs || next.content === '')))) continue;
    yield pieces.slice(start, (start = end + 1));
  }
}

function breaksAll(piece: Piece): boolean {
  const { instance, inherited } = ownerOf(piece);
  return inherited.wraps && instance.style.wordBreak === 'break-all';
}

/** `overflow-wrap: break-word` does not make a box narrower. */
function mayBeCut(piece: Piece, isMeasuring: boolean): boolean {
  const { instance, inherited } = ownerOf(piece);
  const { wordBreak, overflowWrap } = instance.style;
  const isCut =
    wordBreak === 'break-word' || overflowWrap === 'anywhere' || (overflowWrap === 'break-word' && !isMeasuring);
  return inherited.wraps && isCut;
}

function lettersOf(piece: Measured, typesetter: Typesetter): Measured[] {
  const { content } = piece;
  if (typeof content !== 'string' || content === '') return [piece];
  return Array.from(GRAPHEMES.segment(content), ({ segment }) => {
    return { ...piece, content: segment, ends: 'may', width: typesetter.width(ownerOf(piece).instance, segment) };
  });
}

/** The pieces as they are at the end of a line, where a soft hyphen shows. */
function hyphenated(pieces: Measured[], typesetter: Typesetter): Measured[] {
  const last = pieces.at(-1);
  if (typeof last?.content !== 'string' || !last.content.endsWith(SOFT_HYPHEN)) return pieces;
  const content = `${last.content.slice(0, -1)}-`;
  return [...pieces.slice(0, -1), { ...last, content, width: typesetter.width(ownerOf(last).instance, content) }];
}

/** The pieces as they are from `x` on, where each tab reaches to the next stop that is half a space away or more. */
function placedAt(x: number, pieces: readonly Measured[], typesetter: Typesetter): Measured[] {
  return pieces.map((piece) => {
    if (piece.content === '\t') {
      const space = typesetter.width(piece.owners[0].instance, ' ');
      const { spaces, length } = ownerOf(piece).inherited.tabSize;
      const step = spaces * space + length;
      piece = { ...piece, width: step > 0 ? Math.ceil((x + space / 2) / step) * step - x : 0 };
    }
    x += piece.width;
    return piece;
  });
}
