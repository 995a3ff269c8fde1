// An SVG file in, a drawing out. All that needs waiting for, from libraries to linked files, comes before conversion.
import { convertDocument, type Drawing } from './convert/root.js';
import type { SvgDocument } from './document/document.js';
import { openDocument } from './document/open.js';
import type { LoadOptions, SvgInput } from './options.js';

export interface SvgDrawing extends Drawing {
  /** What `lenient` left out, and the units that counted as invalid. */
  readonly warnings: readonly string[];
  /** The images and drawings that were read from other files. */
  readonly linkedFiles: readonly string[];
}

export async function loadSvg(input: SvgInput, options: LoadOptions = {}): Promise<SvgDrawing> {
  return drawingOf(await openDocument(input, options));
}

export function drawingOf(document: SvgDocument): SvgDrawing {
  const { warnings, files, unsizedUnits } = document.ledger;
  const { width, height, root } = convertDocument(document);
  for (const unit of unsizedUnits) {
    warnings.add(`${document.file}: lengths in the unit '${unit}' count as invalid, so what they size may be missing`);
  }
  return { width, height, root, warnings: [...warnings], linkedFiles: [...files.keys()] };
}
