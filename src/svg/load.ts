// An SVG file in, a drawing out. All that needs waiting for, from libraries to linked files, comes before conversion.
import { convertDocument, type Drawing } from './convert/root.js';
import { SvgDocument } from './document/document.js';
import { readTree } from './document/read.js';
import type { LoadOptions, SvgInput } from './options.js';
import { loadColourFunctions, needsColourFunctions } from './values/colours.js';

export interface SvgDrawing extends Drawing {
  /** What `lenient` left out. */
  readonly warnings: readonly string[];
}

const COLOUR_ATTRIBUTES = ['style', 'fill', 'stroke', 'color', 'stop-color', 'flood-color', 'lighting-color', 'filter'];

export async function loadSvg(input: SvgInput, options: LoadOptions = {}): Promise<SvgDrawing> {
  const file = options.fileName ?? 'SVG';
  const document = new SvgDocument(readTree(input, file), file, options, new Set());
  await prepare(document);
  return { ...convertDocument(document), warnings: [...document.warnings] };
}

async function prepare(document: SvgDocument): Promise<void> {
  const hasRareColour = document.tree.elements.some(({ attributes }) =>
    COLOUR_ATTRIBUTES.some((name) => needsColourFunctions(attributes[name] ?? '')),
  );
  if (hasRareColour) await loadColourFunctions();
}
