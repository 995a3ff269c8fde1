// A tree from `svg-parser` in, a tree of elements out.
import { NOWHERE } from '../errors.js';
import { AttributeCollector } from './attributes.js';
import { unescapeXml } from './entities.js';
import { type Tree, TreeBuilder } from './tree-builder.js';

export interface ParsedTree {
  readonly type: 'root';
  readonly children: readonly ParsedNode[];
}

type ParsedNode = string | ParsedText | ParsedElement;

interface ParsedText {
  readonly type: 'text';
  readonly value?: string | number | boolean;
}

interface ParsedElement {
  readonly type: 'element';
  readonly tagName?: string;
  readonly properties?: Readonly<Record<string, string | number | boolean>>;
  readonly children: readonly ParsedNode[];
}

/** `svg-parser` leaves references as they were written. */
function decoded(value: string | number | boolean = ''): string {
  return unescapeXml(String(value));
}

export function adoptTree(tree: ParsedTree, file: string): Tree {
  const builder = new TreeBuilder(file);
  const attributes = new AttributeCollector();
  const adopt = (node: ParsedNode): void => {
    // CDATA arrives as a bare string.
    if (typeof node === 'string') builder.text(node);
    else if (node.type === 'text') builder.text(decoded(node.value));
    else {
      for (const [name, value] of Object.entries(node.properties ?? {})) attributes.add(name, decoded(value));
      builder.open(node.tagName ?? '', attributes.take(), NOWHERE);
      node.children.forEach(adopt);
      builder.close();
    }
  };
  tree.children.forEach(adopt);
  return builder.finish();
}
