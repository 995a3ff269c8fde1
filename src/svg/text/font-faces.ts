// The fonts that a document brings with it: its `@font-face` rules in, typefaces out.
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { FontBook } from '../../scene/text/font-book.js';
import { Typeface } from '../../scene/text/typeface.js';
import type { FontFaceRule, SvgDocument } from '../document/document.js';
import { readLink } from '../document/links.js';
import { declaredBy } from './font-descriptors.js';
import { unpacked } from './woff.js';

const SOURCE = /(url|local)\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*))/gi;
const MOST_KEPT = 64;

/** The files of one program tend to embed the same fonts, so the latest are kept, by content. */
const kept = new Map<string, Typeface[]>();

interface Loaded {
  readonly faces: readonly Typeface[];
  /** The bold and italic of a `local()` face, where a browser would synthesise them. */
  readonly emphatic?: readonly Typeface[];
}

/** Of faces that match equally the first wins, so a later rule's come first. */
export async function loadFontFaces(document: SvgDocument, installed: FontBook): Promise<Typeface[]> {
  const loaded: Loaded[] = [];
  for (const rule of document.fontFaces) loaded.push(await load(rule, document, installed));
  loaded.reverse();
  return [...loaded.flatMap(({ faces }) => faces), ...loaded.flatMap(({ emphatic = [] }) => emphatic)];
}

/** A source that cannot be reached gives way to the next. Those in `local()` come last, as they differ between hosts. */
async function load(
  { descriptors, folders, place }: FontFaceRule,
  document: SvgDocument,
  installed: FontBook,
): Promise<Loaded> {
  const declared = declaredBy(descriptors);
  const sourcesOf = (wanted: string): string[] =>
    [...(descriptors.get('src') ?? '').matchAll(SOURCE)].flatMap(([, kind, ...forms]) =>
      kind.toLowerCase() === wanted ? forms.join('').trim() : [],
    );
  let fault: string | undefined;
  for (const link of sourcesOf('url')) {
    const linked = await readLink(link, folders).catch(() => undefined);
    if (linked === undefined) continue;
    const key = createHash('sha256').update(JSON.stringify(declared)).update(linked.bytes).digest('hex');
    try {
      const faces = kept.get(key) ?? Typeface.allInBytes(await unpacked(linked.bytes), declared);
      if (kept.size === MOST_KEPT && !kept.has(key)) await forgetAll();
      kept.set(key, faces);
      return { faces };
    } catch (error) {
      fault = (error as Error).message;
    }
  }
  for (const name of sourcesOf('local')) {
    const found = installed.facesNamed(name);
    if (found.length === 0) continue;
    const [face, ...relatives] = found;
    const { families, names, tuning } = declared;
    const emphatic = relatives.map((relative) => relative.redeclared({ families, names, tuning }));
    return { faces: [face.redeclared(declared)], emphatic };
  }
  if (fault !== undefined) document.drop(`cannot read the font '${declared.families?.join()}': ${fault}`, place);
  return { faces: [] };
}

/** Only finalisers free HarfBuzz's memory. They run between tasks, which a loop of renders might never leave. */
async function forgetAll(): Promise<void> {
  kept.clear();
  await setImmediate();
}
