// Matches rules to elements. Rules are indexed by one id, class or name, which settles most selectors outright, and then
// by one that an ancestor must have, so that a thousand rules such as `.a rect` are not each tried on every rectangle.
import { parse, type Selector, SelectorType, isTraversal } from 'css-what';
import type { SvgDocument } from '../document/document.js';
import type { SvgElement } from '../document/element.js';
import type { Declaration } from './declarations.js';
import type { Layer } from './layers.js';
import type { Namespaces } from './selectors.js';

export interface StyleRule {
  readonly selector: string;
  readonly namespaces: Namespaces;
  readonly layer: Layer;
  readonly declarations: readonly Declaration[];
}

interface RankedRule extends Omit<StyleRule, 'layer'> {
  /** Of its layer, from the weakest. */
  readonly rank: number;
}

interface Entry {
  readonly rank: number;
  readonly specificity: number;
  readonly order: number;
  readonly declarations: readonly Declaration[];
  /** Absent where being found in the index is enough. */
  readonly matches?: (element: SvgElement) => boolean;
}

const ANY = '*';
const SPACE = /\s+/;
/** A string that is not blank, a counter, an attribute or an image. */
const ADDS_CONTENT = /^["'][^"']*[^"'\s]|^(?:counters?|attr|url)\(/;
const ID_WEIGHT = 2 ** 20;
const CLASS_WEIGHT = 2 ** 10;

/** By the key of the element, and then by that of an ancestor. */
type Index = Map<string, Map<string, Entry[]>>;

export async function matchRules(rules: readonly StyleRule[], { root }: SvgDocument): Promise<void> {
  const index = await indexOf(rules);
  const ancestorKeys = new Set([...index.values()].flatMap((byAncestor) => [...byAncestor.keys()]));
  const visit = (element: SvgElement, above: readonly string[]): void => {
    const keys = keysOf(element);
    element.matched = declarationsOf(entriesFor(element, keys, above, index));
    if (element.children.length === 0) return;
    const added = keys.filter((key) => ancestorKeys.has(key) && !above.includes(key));
    const aboveChildren = added.length === 0 ? above : [...above, ...added];
    for (const child of element.children) visit(child, aboveChildren);
  };
  if (index.size > 0) visit(root, [ANY]);
}

async function indexOf(rules: readonly StyleRule[]): Promise<Index> {
  const index: Index = new Map();
  for (const [order, rule] of rules.flatMap(byImportance).entries()) {
    const { selector, namespaces, rank } = rule;
    const prefixes = selector.includes('|') ? namespaces : undefined;
    for (const written of parseSelectors(selector)) {
      const { parts, declarations } = onHost(written, rule.declarations);
      if (declarations.length === 0) continue;
      const key = keyBefore(parts, parts.length);
      const specificity = specificityOf(parts);
      const isSettled = key !== undefined && parts.length === 1 && !prefixes;
      const matches = isSettled ? undefined : (await import('./selectors.js')).compileSelector(parts, prefixes);
      const byAncestor = index.get(key ?? ANY) ?? new Map<string, Entry[]>();
      const ancestorKey = keyBefore(parts, parts.findLastIndex(followsAncestor)) ?? ANY;
      const entries = byAncestor.get(ancestorKey) ?? [];
      entries.push({ rank, specificity, order, declarations, matches });
      index.set(key ?? ANY, byAncestor.set(ancestorKey, entries));
    }
  }
  return index;
}

/** What `::before` or `::after` would add is given to their element as its `content`, which HTML refuses by name. */
function onHost(
  parts: Selector[],
  declarations: readonly Declaration[],
): { parts: Selector[]; declarations: readonly Declaration[] } {
  const last = parts.at(-1);
  if (last?.type !== SelectorType.PseudoElement || !/^(?:before|after)$/.test(last.name))
    return { parts, declarations };
  return {
    parts: [...parts.slice(0, -1), { type: SelectorType.Universal, namespace: null }],
    declarations: declarations.filter(({ name, value }) => name === 'content' && ADDS_CONTENT.test(value)),
  };
}

/** Among `!important` declarations, the layers rank in reverse. */
function byImportance({ selector, namespaces, layer, declarations }: StyleRule): RankedRule[] {
  if (!declarations.some(({ important }) => important))
    return [{ selector, namespaces, rank: layer.rank, declarations }];
  return [false, true]
    .map((important) => ({
      selector,
      namespaces,
      rank: important ? -layer.rank : layer.rank,
      declarations: declarations.filter((declaration) => declaration.important === important),
    }))
    .filter((rule) => rule.declarations.length > 0);
}

/** Those that match. `above` has the keys of the element's ancestors. */
function entriesFor(element: SvgElement, keys: readonly string[], above: readonly string[], index: Index): Entry[] {
  const found: Entry[] = [];
  for (const key of keys) {
    const byAncestor = index.get(key);
    if (byAncestor === undefined) continue;
    for (const ancestorKey of above) {
      const entries = byAncestor.get(ancestorKey);
      if (entries) for (const entry of entries) if (entry.matches?.(element) ?? true) found.push(entry);
    }
  }
  return found;
}

/** Weakest first. */
function declarationsOf(entries: Entry[]): readonly Declaration[] | undefined {
  if (entries.length <= 1) return entries.at(0)?.declarations;
  entries.sort((a, b) => a.rank - b.rank || a.specificity - b.specificity || a.order - b.order);
  return entries.flatMap(({ declarations }) => declarations);
}

function followsAncestor({ type }: Selector): boolean {
  return type === SelectorType.Descendant || type === SelectorType.Child;
}

/** The key of the compound selector that ends at `end`. */
function keyBefore(parts: readonly Selector[], end: number): string | undefined {
  const before = parts.slice(0, Math.max(end, 0));
  const compound = before.slice(before.findLastIndex(isTraversal) + 1);
  return compound.map(keyOf).findLast((key) => key !== undefined);
}

/** CSS ignores a rule whose selector is invalid. */
function parseSelectors(text: string): Selector[][] {
  try {
    return parse(text);
  } catch {
    return [];
  }
}

function keyOf(part: Selector): string | undefined {
  if (part.type === SelectorType.Tag) return part.name;
  if (part.type === SelectorType.Universal) return ANY;
  // Only `#` and `.` make an attribute test that follows the quirks mode.
  if (part.type !== SelectorType.Attribute || part.ignoreCase !== 'quirks') return undefined;
  return (part.name === 'id' ? '#' : '.') + part.value;
}

function keysOf({ localName, attributes }: SvgElement): string[] {
  const keys = [ANY, localName];
  const id = attributes.get('id');
  if (id !== undefined) keys.push(`#${id}`);
  const classes = attributes.get('class');
  if (classes === undefined) return keys;
  // Splitting is slow, and most have one.
  for (const className of SPACE.test(classes) ? classes.split(SPACE) : [classes]) keys.push(`.${className}`);
  return keys;
}

function specificityOf(parts: readonly Selector[]): number {
  return parts.reduce((sum, part) => sum + weightOf(part), 0);
}

function weightOf(part: Selector): number {
  if (part.type === SelectorType.Tag) return 1;
  if (part.type === SelectorType.Attribute) return keyOf(part)?.startsWith('#') ? ID_WEIGHT : CLASS_WEIGHT;
  if (part.type !== SelectorType.Pseudo || part.name === 'where') return 0;
  return Array.isArray(part.data) ? Math.max(...part.data.map(specificityOf)) : CLASS_WEIGHT;
}
