// Matches rules to elements. Rules are indexed by one id, class or name, which settles most selectors outright.
import { parse, type Selector, SelectorType, isTraversal } from 'css-what';
import type { SvgDocument } from '../document/document.js';
import type { SvgElement } from '../document/element.js';
import type { Declaration } from './declarations.js';

export interface StyleRule {
  readonly selector: string;
  /** The place of its cascade layer, from the weakest. A rule in no layer has infinity. */
  readonly layer: number;
  readonly declarations: readonly Declaration[];
}

interface Entry {
  readonly layer: number;
  readonly specificity: number;
  readonly order: number;
  readonly declarations: readonly Declaration[];
  /** Absent where being found in the index is enough. */
  readonly matches?: (element: SvgElement) => boolean;
}

const ANY = '*';
const SPACE = /\s+/;
const ID_WEIGHT = 2 ** 20;
const CLASS_WEIGHT = 2 ** 10;

export async function matchRules(rules: readonly StyleRule[], { tree }: SvgDocument): Promise<void> {
  const index = new Map<string, Entry[]>();
  for (const [order, { selector, layer, declarations }] of rules.entries()) {
    for (const parts of parseSelectors(selector)) {
      const subject = parts.slice(parts.findLastIndex(isTraversal) + 1);
      const key = subject.map(keyOf).findLast((found) => found !== undefined);
      const specificity = specificityOf(parts);
      const matches = key && parts.length === 1 ? undefined : (await import('./selectors.js')).compileSelector(parts);
      const entries = index.get(key ?? ANY) ?? [];
      entries.push({ layer, specificity, order, declarations, matches });
      index.set(key ?? ANY, entries);
    }
  }
  if (index.size === 0) return;

  for (const element of tree.elements) {
    const found: Entry[] = [];
    for (const key of keysOf(element)) {
      const entries = index.get(key);
      if (entries) for (const entry of entries) if (entry.matches?.(element) ?? true) found.push(entry);
    }
    if (found.length === 0) continue;
    if (found.length > 1) found.sort((a, b) => a.layer - b.layer || a.specificity - b.specificity || a.order - b.order);
    element.matched = found.length === 1 ? found[0].declarations : found.flatMap(({ declarations }) => declarations);
  }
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
