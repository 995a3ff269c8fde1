// An SVG file in, a drawing out. All that needs waiting for, from libraries to linked files, comes before conversion.
import { convertDocument, type Drawing } from './convert/root.js';
import { openDocument } from './document/open.js';
import type { LoadOptions, SvgInput } from './options.js';

export interface SvgDrawing extends Drawing {
  /** What `lenient` left out. */
  readonly warnings: readonly string[];
}

export async function loadSvg(input: SvgInput, options: LoadOptions = {}): Promise<SvgDrawing> {
  const document = await openDocument(input, options);
  return { ...convertDocument(document), warnings: [...document.ledger.warnings] };
}
