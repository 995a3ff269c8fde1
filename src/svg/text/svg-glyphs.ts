// Colour glyphs from a font's `SVG ` table, each of which is an element of a small SVG document.
import { scaling } from '../../scene/affine.js';
import { Group } from '../../scene/nodes/group.js';
import type { Font } from '../../scene/text/font.js';
import { viewOf } from '../../scene/text/sfnt.js';
import { convertElement } from '../convert/elements.js';
import type { Instance } from '../convert/instance.js';
import { SvgDocument } from '../document/document.js';
import { readTree } from '../document/read.js';
import type { Tree } from '../document/tree-builder.js';

/** Byte offsets in a record of the table's list of documents. */
const Record = { firstGlyph: 0, lastGlyph: 2, offset: 4, length: 8, bytes: 12 } as const;

/** By their offsets in the table. */
const trees = new WeakMap<Font, Map<number, Tree>>();

/** In the font's units, with y up. */
export function svgGlyph(font: Font, glyph: number, text: Instance): Group | undefined {
  const file = `a glyph of the font '${font.typeface.families[0]}'`;
  const tree = treeOf(font, glyph, file);
  const element = tree?.ids.get(`glyph${glyph}`);
  if (tree === undefined || element === undefined) return undefined;
  const { options, ledger } = text.document;
  const side = font.unitsPerEm * (font.typeface.tuning.scale ?? 1);
  const em = { width: side, height: side };
  const root = text.restyled({ stroke: 'none', 'fill-opacity': '1' }).inside(scaling(1), { viewport: em });
  const node = convertElement(root.child(element, new SvgDocument(tree, file, options, ledger)));
  return node && new Group([new Group([node], { transform: scaling(1, -1) })]);
}

function treeOf(font: Font, glyph: number, file: string): Tree | undefined {
  const table = font.typeface.svgTable;
  if (table === undefined) return undefined;
  const list = table.subarray(viewOf(table).getUint32(2));
  const view = viewOf(list);
  for (let count = view.getUint16(0), at = 2; count > 0; count--, at += Record.bytes) {
    if (glyph < view.getUint16(at + Record.firstGlyph) || glyph > view.getUint16(at + Record.lastGlyph)) continue;
    const offset = view.getUint32(at + Record.offset);
    const known = trees.get(font) ?? new Map<number, Tree>();
    const tree =
      known.get(offset) ?? readTree(list.subarray(offset, offset + view.getUint32(at + Record.length)), file);
    trees.set(font, known.set(offset, tree));
    return tree;
  }
  return undefined;
}
