// One SVG file, with everything that it links to already loaded, so that converting it need not wait for anything.
import type { SceneNode } from '../../scene/nodes/node.js';
import type { Instance } from '../convert/instance.js';
import { type Place, SvgError } from '../errors.js';
import type { HtmlConverter } from '../html/convert.js';
import type { LoadOptions } from '../options.js';
import type { SvgElement } from './element.js';
import type { LinkedBitmap } from './linked-bitmap.js';
import { type Folders, percentDecoded } from './links.js';
import type { Tree } from './tree-builder.js';

/** A key for `SvgDocument.cached`, and the way to make its value. */
type Maker<Value> = (document: SvgDocument) => Value;

/** What a link led to. An error counts only if the element that has the link is drawn. */
export type Linked = LinkedBitmap | SvgDocument | Error;

/** A style sheet's `@font-face`, and where its links start from. */
export interface FontFaceRule {
  readonly descriptors: ReadonlyMap<string, string>;
  readonly folders: Folders;
  readonly place: Place;
}

/** What a file shares with the files that it links to. */
export class Ledger {
  /** What `lenient` has left out. */
  readonly warnings = new Set<string>();
  /** The units whose lengths have counted as invalid. */
  readonly unsizedUnits = new Set<string>();
  /** By path, so that each file is loaded once. */
  readonly files = new Map<string, Linked>();
  elements = 0;
  /** The elements that have been converted, each once for every place in which it is drawn. */
  instances = 0;
  /** The references that were not followed, because they led back. */
  cycles = 0;
  imagePixels = 0;
}

export class SvgDocument {
  readonly root: SvgElement;
  /** What the `image`, `feImage` and `use` elements link to outside this file. */
  readonly linked = new Map<SvgElement, Linked>();
  readonly fontFaces: FontFaceRule[] = [];
  /** Loaded only for a file that has text. */
  convertText: ((text: Instance) => SceneNode | undefined) | undefined;
  /** Loaded only for a file that has HTML in a `foreignObject`. */
  html: HtmlConverter | undefined;
  private readonly caches = new Map<Maker<unknown>, unknown>();

  constructor(
    readonly tree: Tree,
    readonly file: string,
    readonly options: LoadOptions,
    readonly ledger: Ledger,
  ) {
    this.root = tree.root;
    ledger.elements += tree.elements.length;
  }

  /** The element that a link such as `#id` names in this file. */
  elementAt(link: string | undefined): SvgElement | undefined {
    const trimmed = link?.trim();
    if (!trimmed?.startsWith('#')) return undefined;
    const { ids } = this.tree;
    return ids.get(trimmed.slice(1)) ?? ids.get(percentDecoded(trimmed.slice(1)));
  }

  /** A value that is made once for the document, such as a map for one converter's results. */
  cached<Value>(make: Maker<Value>): Value {
    if (!this.caches.has(make)) this.caches.set(make, make(this));
    return this.caches.get(make) as Value;
  }

  /** For something visible that cannot be drawn. It throws, unless the caller is lenient. */
  drop(reason: string, place?: Place): void {
    const error = new SvgError(reason, this.file, place);
    if (!this.options.lenient) throw error;
    this.ledger.warnings.add(error.message);
  }
}
