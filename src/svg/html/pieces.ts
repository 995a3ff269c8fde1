// A box's content in; out come its blocks, and between them its inline content, cut wherever a line could end.
import type { Style } from '../style/properties.js';
import type { Box } from './boxes.js';
import { mayBreakBetween, SOFT_HYPHEN, tokensOf } from './breaks.js';

/** A word or a part of one, a space, a tab, a line break, or an inline block. */
export interface Piece {
  /** The inline boxes that it lies in, outermost first. The block that holds them all comes before those. */
  readonly owners: readonly Box[];
  readonly content: string | Box;
  /** Whether a line may end after it, or must. */
  ends: 'never' | 'may' | 'must';
  /** Whether it takes no room at the end of a line. */
  readonly hangs: boolean;
}

const keepsSpaces = ({ whiteSpace }: Style): boolean => /^(?:pre|pre-wrap|break-spaces)$/.test(whiteSpace);

/** A block inside an inline box interrupts it. */
export function flowOf(block: Box): (Box | Piece[])[] {
  const flow: (Box | Piece[])[] = [];
  const add = (piece: Piece): void => {
    const pieces = flow.at(-1);
    const last = Array.isArray(pieces) ? pieces.at(-1) : undefined;
    const isSpare = piece.hangs && !keepsSpaces(styleOf(piece)) && (!last || last.hangs || last.ends === 'must');
    if (isSpare) return;
    if (last?.ends === 'never' && startsWord(piece, last)) last.ends = 'may';
    if (Array.isArray(pieces)) pieces.push(piece);
    else flow.push([piece]);
  };
  const visit = (owners: readonly Box[]): void => {
    const box = owners[owners.length - 1];
    const { style, element } = box.instance;
    const ends = box.inherited.wraps ? 'may' : 'never';
    const spacesHang = !keepsSpaces(style) || (box.inherited.wraps && style.whiteSpace !== 'break-spaces');
    if (element.localName === 'br') add({ owners, content: '', ends: 'must', hangs: false });
    for (const part of box.content) {
      if (typeof part === 'string') {
        for (const token of tokensOf(settled(part, box))) {
          if (token === '\n') add({ owners, content: '', ends: 'must', hangs: false });
          else if (token === ' ' || token === '\t') add({ owners, content: token, ends, hangs: spacesHang });
          else add({ owners, content: token, ends: 'never', hangs: false });
        }
      } else if (part.display === 'inline') visit([...owners, part]);
      else if (part.display === 'inline-block') add({ owners, content: part, ends, hangs: false });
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

/** Whether lines wrap there is up to the innermost box that holds both pieces. */
function startsWord({ owners, content }: Piece, last: Piece): boolean {
  if (!owners.findLast((owner, depth) => last.owners[depth] === owner)?.inherited.wraps) return false;
  return typeof content !== 'string' || typeof last.content !== 'string' || mayBreakBetween(last.content, content);
}

function settled(text: string, { instance: { style }, inherited }: Box): string {
  const kept = inherited.hyphenates ? text : text.replaceAll(SOFT_HYPHEN, '');
  return keepsSpaces(style) ? kept : kept.replace(style.whiteSpace === 'pre-line' ? /[ \t]+/g : /[ \t\n]+/g, ' ');
}
