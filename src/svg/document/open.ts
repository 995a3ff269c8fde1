// An input in, a document out, with its style sheets applied and its links loaded. Libraries load as it needs them.
import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { UNNAMED } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { LoadOptions, SvgInput } from '../options.js';
import { loadFunctions } from '../values/functions.js';
import { Ledger, type Linked, SvgDocument } from './document.js';
import { isSheet, type SvgElement, XHTML } from './element.js';
import { LinkedBitmap } from './linked-bitmap.js';
import { readLink } from './links.js';
import { isGzip, readTree } from './read.js';

const LINKING = new Set(['image', 'feImage', 'use']);
/** A bracket, after any byte order mark and white space in any encoding. */
const MARKUP_START = /^[\s\0\xef\xbb\xbf\xfe\xff]*</;
const SNIFFED_BYTES = 1024;
/** V8 hashes a longer string by its length alone, so the tiles of a map would all collide. */
const LONGEST_KEY = 16_383;

export async function openDocument(
  input: SvgInput,
  options: LoadOptions,
  ledger = new Ledger(),
  linkDepth = 0,
): Promise<SvgDocument> {
  const file = options.fileName ?? UNNAMED;
  const document = new SvgDocument(readTree(input, file), file, options, ledger);
  const { elements, names, needsFunctions, sheetLinks } = document.tree;
  if (sheetLinks.length > 0 || [...names].some(isSheet)) {
    await (await import('../style/sheets.js')).applySheets(document);
  }
  if (needsFunctions) await loadFunctions();
  const hasHtml = names.has('foreignObject') && elements.some(isHtmlRoot);
  if (hasHtml || names.has('text')) {
    const { loadFontBook, convertText } = await import('../text/convert.js');
    const book = await loadFontBook(document);
    document.convertText = (text) => convertText(text, book);
    if (hasHtml) document.html = new (await import('../html/convert.js')).HtmlConverter(book);
  }

  // Editors embed an icon again for each place in which it shows.
  const opened = new Map<string, Linked>();
  for (const element of elements) {
    const link = LINKING.has(element.name) ? element.attributes.get('href')?.trim() : undefined;
    if (!link || link.startsWith('#')) continue;
    const key = link.length > LONGEST_KEY ? createHash('sha256').update(link).digest('hex') : link;
    const linked =
      opened.get(key) ?? (await openLink(link, document, linkDepth).catch((error: unknown) => error as Error));
    opened.set(key, linked);
    document.linked.set(element, linked);
  }
  return document;
}

function isHtmlRoot({ name, parent }: SvgElement): boolean {
  return parent?.name === 'foreignObject' && name.startsWith(XHTML);
}

async function openLink(link: string, { options, ledger, file }: SvgDocument, linkDepth: number): Promise<Linked> {
  const { bytes, path } = await readLink(link, options);
  const known = path === undefined ? undefined : ledger.files.get(path);
  if (known) return known;
  const remember = (linked: Linked): Linked => {
    if (path !== undefined) ledger.files.set(path, linked);
    return linked;
  };
  if (!isGzip(bytes) && !MARKUP_START.test(String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES)))) {
    const { openImage } = await import('../../codec/decode.js');
    return remember(new LinkedBitmap(await openImage(bytes), ledger));
  }

  if (linkDepth === LIMITS.linkDepth) throw new Error(`files link to one another more than ${LIMITS.linkDepth} deep`);
  remember(new Error('the file links back to itself'));
  const inner = {
    ...options,
    fileName: path ?? `an image in ${file}`,
    baseDir: path === undefined ? options.baseDir : dirname(path),
    rootDir: options.rootDir ?? options.baseDir,
  };
  return remember(await openDocument(bytes, inner, ledger, linkDepth + 1).catch((error: unknown) => error as Error));
}
