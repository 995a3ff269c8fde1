// The fonts that a document brings with it: its `@font-face` rules in, typefaces out.
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { type Declared, Typeface } from '../../scene/text/typeface.js';
import type { FontFaceRule, SvgDocument } from '../document/document.js';
import { readLink } from '../document/links.js';
import { parseFamilies, parseSlant } from '../style/text-properties.js';
import { parseNumbers } from '../values/scanner.js';
import { unpacked } from './woff.js';

const SOURCE = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*))/gi;
const MOST_KEPT = 64;

/** The files of one program tend to embed the same fonts, so the latest are kept, by content. */
const kept = new Map<string, Typeface[]>();

export async function loadFontFaces(document: SvgDocument): Promise<Typeface[]> {
  const faces: Typeface[] = [];
  for (const rule of document.fontFaces) faces.push(...(await load(rule, document)));
  return faces;
}

/** A source that cannot be reached gives way to the next, and at last to an installed font, as it does in a browser. */
async function load({ descriptors, folders, place }: FontFaceRule, document: SvgDocument): Promise<Typeface[]> {
  const declared = declaredBy(descriptors);
  let fault: string | undefined;
  for (const [, ...forms] of descriptors.get('src')?.matchAll(SOURCE) ?? []) {
    const linked = await readLink(forms.join(''), folders).catch(() => undefined);
    if (linked === undefined) continue;
    const key = createHash('sha256').update(JSON.stringify(declared)).update(linked.bytes).digest('hex');
    try {
      const faces = kept.get(key) ?? Typeface.allInBytes(await unpacked(linked.bytes), declared);
      if (kept.size === MOST_KEPT && !kept.has(key)) await forgetAll();
      kept.set(key, faces);
      return faces;
    } catch (error) {
      fault = (error as Error).message;
    }
  }
  if (fault !== undefined) document.drop(`cannot read the font '${declared.families?.join()}': ${fault}`, place);
  return [];
}

/** Only finalisers free HarfBuzz's memory. They run between tasks, which a loop of renders might never leave. */
async function forgetAll(): Promise<void> {
  kept.clear();
  await setImmediate();
}

function declaredBy(descriptors: FontFaceRule['descriptors']): Declared {
  const weights = parseNumbers(descriptors.get('font-weight')?.replace('normal', '400').replace('bold', '700'));
  const slant = parseSlant(descriptors.get('font-style') ?? '');
  return {
    families: parseFamilies(descriptors.get('font-family') ?? ''),
    names: [],
    ...(weights.length > 0 && { weights: [Math.min(...weights), Math.max(...weights)] }),
    ...(slant && { slants: [slant] }),
  };
}
