// A document's style sheets in, each element's matched declarations out. css-tree splits a sheet into its rules.
import { dirname } from 'node:path';
import type { Atrule, Block, CssNode, List, Rule, StyleSheet } from 'css-tree';
import parse from 'css-tree/parser';
import type { SvgDocument } from '../document/document.js';
import { isSheet } from '../document/element.js';
import { describeLink, type Folders, readLink } from '../document/links.js';
import { decodeText } from '../document/read.js';
import { NOWHERE, type Place } from '../errors.js';
import { LIMITS } from '../limits.js';
import { splitCall } from '../values/calls.js';
import { loadFunctions, needsFunctions } from '../values/functions.js';
import { splitUrl } from '../values/paints.js';
import { isSupported } from './conditions.js';
import { type Declaration, propertyName, withoutComments } from './declarations.js';
import { Layer } from './layers.js';
import { matchesMedia } from './media.js';
import { matchRules, type StyleRule } from './rules.js';

const AS_TEXT = { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };
const UNAPPLIED = new Set(['container', 'scope', 'property']);
const QUOTED = /^(["'])(.*?)\1\s*/;
const IMPORT_LAYER = /^layer\b(?:\(([^)]*)\))?\s*/i;

/** Where a sheet came from. */
interface Source {
  readonly folders: Folders;
  readonly place: Place;
  readonly depth: number;
  readonly layer: Layer;
}

interface Sheet extends Source {
  /** By prefix. */
  readonly namespaces: Map<string, string>;
}

export async function applySheets(document: SvgDocument): Promise<void> {
  const reader = new SheetReader(document);
  const source = { folders: document.options, place: NOWHERE, depth: 0, layer: new Layer() };
  for (const link of document.tree.sheetLinks) await reader.readLinked(link, source);
  for (const element of document.tree.elements) {
    if (!isSheet(element.name)) continue;
    const type = element.attributes.get('type') ?? '';
    const media = element.attributes.get('media') ?? '';
    if (/^(text\/css)?$/i.test(type.trim()) && matchesMedia(media, document)) {
      await reader.read(element.text, { ...source, place: element });
    }
  }
  source.layer.rankFrom(1);
  await matchRules(reader.rules, document);
}

class SheetReader {
  readonly rules: StyleRule[] = [];
  private readonly imported = new Set<string>();

  constructor(private readonly document: SvgDocument) {}

  async read(text: string, source: Source): Promise<void> {
    if (needsFunctions(text)) await loadFunctions();
    await this.readRules((parse(text, AS_TEXT) as StyleSheet).children, { ...source, namespaces: new Map() });
  }

  async readLinked(link: string, { folders, place, depth, layer }: Source): Promise<void> {
    const linked = await readLink(link, folders).catch((error: unknown) => error as Error);
    if (linked instanceof Error || depth === LIMITS.linkDepth) {
      const why =
        linked instanceof Error ? linked.message : `sheets import one another more than ${LIMITS.linkDepth} deep`;
      this.document.drop(`cannot read the style sheet ${describeLink(link)}: ${why}`, place);
      return;
    }
    const { bytes, path } = linked;
    if (this.imported.has(path ?? link)) return;
    this.imported.add(path ?? link);
    const inner =
      path === undefined ? folders : { baseDir: dirname(path), rootDir: folders.rootDir ?? folders.baseDir };
    await this.read(decodeText(bytes), { folders: inner, place, depth: depth + 1, layer });
  }

  private async readRules(nodes: List<CssNode>, source: Sheet): Promise<void> {
    for (const node of nodes) {
      if (node.type === 'Rule') this.readRule(node, source);
      else if (node.type === 'Atrule') await this.readAtRule(node, source);
    }
  }

  private readRule({ prelude, block }: Rule, { place, layer, namespaces }: Sheet): void {
    const selector = textOf(prelude);
    this.rules.push({ selector, namespaces, layer, declarations: declarationsIn(block) });
    if (
      block.children.some(
        (child) => child.type !== 'Declaration' && (child.type !== 'Raw' || child.value.includes('{')),
      )
    ) {
      this.document.drop(`the CSS rules that are nested in '${selector}' cannot be applied`, place);
    }
  }

  /** A link, and then perhaps a layer, a `supports()` and media queries. */
  private async readImport(text: string, source: Source): Promise<void> {
    const url = splitLink(text);
    if (url === undefined) return;
    const [named = '', path = ''] = IMPORT_LAYER.exec(url.rest) ?? [];
    const conditions = url.rest.slice(named.length);
    const call = splitCall(conditions);
    const supports = call?.name === 'supports' ? call : undefined;
    if (supports && !isSupported(`(${supports.argument})`)) return;
    if (!matchesMedia(supports?.rest ?? conditions, this.document)) return;
    await this.readLinked(url.link, named ? { ...source, layer: source.layer.named(path.trim()) } : source);
  }

  private async readAtRule({ name, prelude, block }: Atrule, source: Sheet): Promise<void> {
    const kind = name.toLowerCase();
    const text = textOf(prelude);
    if (kind === 'import') {
      await this.readImport(text, source);
      return;
    }
    if (kind === 'namespace') {
      const [prefix] = text.split(/[\s"']/, 1);
      source.namespaces.set(prefix, splitLink(text.slice(prefix.length).trim())?.link ?? '');
    }
    if (kind === 'font-face' && block) {
      const descriptors = new Map(declarationsIn(block).map((descriptor) => [descriptor.name, descriptor.value]));
      this.document.fontFaces.push({ descriptors, folders: source.folders, place: source.place });
    }
    if (kind === 'layer') {
      const [layer] = text.split(',').map((path) => source.layer.named(path.trim()));
      if (block) await this.readRules(block.children, { ...source, layer });
    }
    if (UNAPPLIED.has(kind)) this.document.drop(`the CSS rule @${kind} cannot be applied`, source.place);
    const applies = kind === 'media' ? matchesMedia(text, this.document) : kind === 'supports' && isSupported(text);
    if (block && applies) await this.readRules(block.children, source);
  }
}

/** A string or a `url()`, and what follows it. */
function splitLink(text: string): { link: string; rest: string } | undefined {
  const quoted = QUOTED.exec(text);
  return quoted ? { link: quoted[2], rest: text.slice(quoted[0].length) } : splitUrl(text);
}

function textOf(node: CssNode | null): string {
  return node?.type === 'Raw' ? withoutComments(node.value).trim() : '';
}

function declarationsIn({ children }: Block): Declaration[] {
  const declarations: Declaration[] = [];
  children.forEach((node) => {
    if (node.type !== 'Declaration') return;
    const important = node.important !== false;
    declarations.push({ name: propertyName(node.property), value: textOf(node.value), important });
  });
  return declarations;
}
