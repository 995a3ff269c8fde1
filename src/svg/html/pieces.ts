// A box's content in; out come its blocks, and between them its inline content, cut wherever a line could end.
import type { Style } from '../style/properties.js';
import type { Box } from './boxes.js';

/** A word or a part of one, some spaces, a line break, or an inline block. */
export interface Piece {
  /** The inline boxes that it lies in, outermost first. The block that holds them all comes before those. */
  readonly owners: readonly Box[];
  readonly content: string | Box;
  /** Whether a line may end after it, or must. */
  ends: 'never' | 'may' | 'must';
  /** Whether it takes no room at the end of a line. */
  readonly hangs: boolean;
}

const IDEOGRAPH = String.raw`[\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]`;
const CLOSING = '[、。，．！？：；）」』ー]';
/** A line break, spaces, an ideograph with the marks that close on it, or a word up to any hyphen inside it. */
const TOKEN = new RegExp(
  String.raw`\n| +|${IDEOGRAPH}${CLOSING}*|(?:(?!${IDEOGRAPH})[^ \n])+?(?:(?<=[^ -]-)(?=\p{L})|(?<=\u200b)|(?=[ \n]|${IDEOGRAPH}|$))`,
  'gu',
);
const STARTS_WORD = new RegExp(`^${IDEOGRAPH}`, 'u');
const ENDS_WORD = new RegExp(String.raw`(?:[ \u200b-]|${IDEOGRAPH}|${CLOSING})$`, 'u');

const keepsSpaces = ({ whiteSpace }: Style): boolean => /^(?:pre|pre-wrap|break-spaces)$/.test(whiteSpace);
const wraps = ({ whiteSpace }: Style): boolean => whiteSpace !== 'nowrap' && whiteSpace !== 'pre';

/** A block inside an inline box interrupts it. */
export function flowOf(block: Box): (Box | Piece[])[] {
  const flow: (Box | Piece[])[] = [];
  const add = (piece: Piece, startsWord = false): void => {
    const pieces = flow.at(-1);
    const last = Array.isArray(pieces) ? pieces.at(-1) : undefined;
    const isSpare = piece.hangs && !keepsSpaces(styleOf(piece)) && (!last || last.hangs || last.ends === 'must');
    if (isSpare) return;
    if (startsWord && last?.ends === 'never') last.ends = 'may';
    if (Array.isArray(pieces)) pieces.push(piece);
    else flow.push([piece]);
  };
  const visit = (owners: readonly Box[]): void => {
    const { instance, content } = owners[owners.length - 1];
    const ends = wraps(instance.style) ? 'may' : 'never';
    if (instance.element.localName === 'br') add({ owners, content: '', ends: 'must', hangs: false });
    for (const part of content) {
      if (typeof part === 'string') {
        for (const token of settled(part, instance.style).match(TOKEN) ?? []) {
          if (token === '\n') add({ owners, content: '', ends: 'must', hangs: false });
          else
            add(
              { owners, content: token, ends: ENDS_WORD.test(token) ? ends : 'never', hangs: token.startsWith(' ') },
              ends === 'may' && STARTS_WORD.test(token),
            );
        }
      } else if (part.display === 'inline') visit([...owners, part]);
      else if (part.display === 'inline-block') add({ owners, content: part, ends, hangs: false }, ends === 'may');
      else flow.push(part);
    }
  };
  visit([block]);
  return flow;
}

export function ownerOf({ owners }: Piece): Box {
  return owners[owners.length - 1];
}

const styleOf = (piece: Piece): Style => ownerOf(piece).instance.style;

function settled(text: string, style: Style): string {
  if (keepsSpaces(style)) return text.replaceAll('\t', ' '.repeat(8));
  return text.replace(style.whiteSpace === 'pre-line' ? /[ \t]+/g : /[ \t\n]+/g, ' ');
}

/** The widest that a word can be before it is cut into letters. `break-word` does not make a box narrower. */
export function widestWhole(piece: Piece, lineWidth: number, isMeasuring: boolean): number {
  const style = styleOf(piece);
  const { wordBreak, overflowWrap } = style;
  if (!wraps(style)) return Infinity;
  if (wordBreak === 'break-all') return 0;
  const isCut =
    wordBreak === 'break-word' || overflowWrap === 'anywhere' || (overflowWrap === 'break-word' && !isMeasuring);
  return isCut ? lineWidth : Infinity;
}
