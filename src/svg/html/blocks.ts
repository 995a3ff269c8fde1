// Block layout, after CSS 2, chapter 10: a box and the room that it has in, a node and its size out. A table has one
// cell here, and a flex container one item, which is how diagram editors place a label.
import { translation } from '../../scene/affine.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { isStretched, shareAbove, shareInBlock, shareInRow } from './alignment.js';
import type { Box } from './boxes.js';
import { framed, insetsOf, marginsOf, sizeOf } from './frames.js';
import { layOutLine } from './lines.js';
import { flowOf, ownerOf, type Piece } from './pieces.js';
import type { Typesetter } from './typesetter.js';
import { breakLines, type Measured, widthOf } from './wrapping.js';

/** Its origin is at the left of its margin and the top of its border. */
export interface Laid {
  readonly node: SceneNode;
  /** With its margins. */
  readonly width: number;
  /** Without them, since those collapse with their neighbours'. */
  readonly height: number;
  readonly marginTop: number;
  readonly marginBottom: number;
  /** Of its last line. */
  readonly baseline?: number;
  /** Set if it holds nothing that keeps its top and bottom margins apart. */
  readonly isHollow?: boolean;
}

export interface Room {
  readonly width: number;
  readonly height?: number;
  /** The box that the room is inside. */
  readonly within?: Box;
}

/** The width of content with every line as short as it can be, and as long. */
type Span = readonly [least: number, most: number];

const widest = (widths: readonly number[]): number => widths.reduce((most, width) => Math.max(most, width), 0);
const collapsed = (a: number, b: number): number => Math.max(a, b, 0) + Math.min(a, b, 0);

export class BlockLayout {
  private readonly spans = new Map<Box, Span>();

  constructor(private readonly typesetter: Typesetter) {}

  /** The box's blocks and lines, one under another. Margins at an `open` end are left to collapse with the box's own. */
  layOutContent(box: Box, room: Room, open = { top: false, bottom: false }): Laid {
    const inside = { ...room, within: box };
    const parts = flowOf(box).flatMap((part) =>
      Array.isArray(part) ? this.linesOf(part, inside) : [this.layOut(part, inside)],
    );
    const node = new Group();
    let [height, margin, marginTop, isHollow] = [0, 0, 0, true];
    let baseline: number | undefined;
    for (const part of parts) {
      margin = collapsed(margin, part.marginTop);
      if (part.isHollow) margin = collapsed(margin, part.marginBottom);
      if (isHollow && open.top) [marginTop, margin] = [collapsed(marginTop, margin), 0];
      const spare = room.width - part.width;
      const x = box.display === 'flex' ? spare * shareInRow(box, spare) : 0;
      const y = height + margin;
      node.add(new Group([part.node], { transform: translation(x, y) }));
      if (part.baseline !== undefined) baseline = y + part.baseline;
      if (!part.isHollow) [height, margin, isHollow] = [y + part.height, part.marginBottom, false];
    }
    const marginBottom = open.bottom ? margin : 0;
    return {
      node,
      width: room.width,
      height: height + margin - marginBottom,
      marginTop,
      marginBottom,
      baseline,
      isHollow,
    };
  }

  private layOut(box: Box, room: Room): Laid {
    const { display } = box;
    const [margins, insets] = [marginsOf(box, room.width), insetsOf(box, room.width)];
    const [across, down] = [insets.left + insets.right, insets.top + insets.bottom];
    const fillsTable = display === 'table-cell' && room.within?.display === 'table';
    const isItem = room.within?.display === 'flex';
    const free = room.width - margins.left - margins.right - across;
    const fills = fillsTable || (!isItem && (display === 'block' || display === 'flex'));
    let width = this.bounded(box, 'width', room.width, across, fills ? free : this.fitted(box, free));
    if (display === 'table') width = Math.max(width, this.spanOf(box)[0]);

    const stretches = fillsTable || (isItem && isStretched(box, room.within));
    const givenHeight =
      given(box, 'height', room.height, down) ??
      (stretches && room.height !== undefined ? room.height - margins.top - margins.bottom - down : undefined);
    const inFlow = display === 'block' && !isItem && box.instance.style.overflow === 'visible';
    const open = {
      top: inFlow && insets.top === 0,
      bottom: inFlow && insets.bottom === 0 && givenHeight === undefined,
    };
    const content = this.layOutContent(box, { width, height: givenHeight }, open);
    let height = this.bounded(box, 'height', room.height, down, givenHeight ?? content.height);
    if (display.startsWith('table')) height = Math.max(height, content.height);

    const top = insets.top + (height - content.height) * shareAbove(box, height - content.height);
    const inner = new Group([content.node], { transform: translation(insets.left, top) });
    const node = framed(box, inner, { x: 0, y: 0, width: width + across, height: height + down });
    const spare = display === 'inline-block' || isItem ? 0 : Math.max(0, free - width) * shareInBlock(box, room.within);
    return {
      node: new Group(node && [node], { transform: translation(margins.left + spare, 0) }),
      width: width + across + margins.left + margins.right,
      height: height + down,
      marginTop: collapsed(margins.top, content.marginTop),
      marginBottom: collapsed(margins.bottom, content.marginBottom),
      baseline: content.baseline === undefined ? undefined : top + content.baseline,
      isHollow: inFlow && content.isHollow && height + down === 0,
    };
  }

  private linesOf(pieces: readonly Piece[], room: Room): Laid[] {
    const measured = this.measured(pieces, (block) => {
      const laid = this.layOut(block, room);
      return { width: laid.width, laid };
    });
    // Words directly in a flex container are its item, and so only as wide as they need to be.
    const width = room.within?.display === 'flex' ? this.fitted(room.within, room.width) : room.width;
    const lines = breakLines(measured, width, this.typesetter);
    return lines.map((line) => layOutLine(line, width, this.typesetter));
  }

  private measured(pieces: readonly Piece[], ofBlock: (block: Box) => Pick<Measured, 'width' | 'laid'>): Measured[] {
    return pieces.map((piece) => {
      const { content } = piece;
      if (typeof content !== 'string') return { ...piece, ...ofBlock(content) };
      return { ...piece, width: content === '' ? 0 : this.typesetter.width(ownerOf(piece).instance, content) };
    });
  }

  /** The width or height of the content: as given or else `automatic`, and between its least and its most. */
  private bounded(
    box: Box,
    side: 'width' | 'height',
    whole: number | undefined,
    insets: number,
    automatic: number,
  ): number {
    const [size = automatic, least = 0, most = Infinity] = [side, `min-${side}`, `max-${side}`].map((name) =>
      given(box, name, whole, insets),
    );
    return Math.max(Math.min(size, most), least, 0);
  }

  /** As wide as its content, if that much is free. */
  private fitted(box: Box, free: number): number {
    const [least, most] = this.spanOf(box);
    return Math.min(Math.max(least, free), most);
  }

  private spanOf(box: Box): Span {
    let span = this.spans.get(box);
    if (span) return span;
    const widths = [0, Infinity].map((limit, end) => {
      const outer = (block: Box): { width: number } => {
        const [margins, { left, right }] = [marginsOf(block, undefined), insetsOf(block, undefined)];
        const inner = this.bounded(block, 'width', undefined, left + right, this.spanOf(block)[end]);
        return { width: inner + left + right + margins.left + margins.right };
      };
      return widest(
        flowOf(box).flatMap((part) =>
          Array.isArray(part)
            ? breakLines(this.measured(part, outer), limit, this.typesetter, true).map(widthOf)
            : outer(part).width,
        ),
      );
    });
    this.spans.set(box, (span = [widths[0], widths[1]]));
    return span;
  }
}

/** A size as that of the content, whichever box it was given for. */
function given(box: Box, name: string, whole: number | undefined, insets: number): number | undefined {
  const size = sizeOf(box, name, whole);
  return size !== undefined && box.css.get('box-sizing') === 'border-box' ? Math.max(0, size - insets) : size;
}
