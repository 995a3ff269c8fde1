// Chooses the colour space of each result, so that colours are converted, and rounded to bytes, as seldom as can be.
import { type ColourSpace, type FilterInput, inputsOf, type Primitive } from './primitives.js';

/** Whether the primitive gives the same colours in either space, because it only moves or fades them. */
export function keepsColours(primitive: Primitive): boolean {
  switch (primitive.kind) {
    case 'offset':
    case 'tile':
      return true;
    case 'merge':
      return primitive.inputs.length === 1;
    case 'composite':
      return primitive.operator === 'in' || primitive.operator === 'out';
    case 'transfer':
      return !(primitive.R ?? primitive.G ?? primitive.B);
    default:
      return false;
  }
}

/** What is composited is on show, so it stays in sRGB, whose bytes keep dark colours. */
function readingSpace({ kind, space = 'sRGB' }: Primitive): ColourSpace {
  return kind === 'merge' || kind === 'composite' ? 'sRGB' : space;
}

function readsOnlyAlpha(primitive: Primitive, place: number): boolean {
  return primitive.kind === 'lighting' || (primitive.kind === 'composite' && keepsColours(primitive) && place === 1);
}

/** The space that each result is next read in. One whose colours are never read has none. `steps` end with the last. */
export function wantedSpaces(steps: readonly Primitive[], result: FilterInput): Map<FilterInput, ColourSpace> {
  const wanted = new Map<FilterInput, ColourSpace>([[result, 'sRGB']]);
  for (const step of [...steps].reverse()) {
    const passedOn = wanted.get(step);
    const space = keepsColours(step) ? passedOn : readingSpace(step);
    inputsOf(step).forEach((input, place) => {
      // sRGB wins where readers differ.
      if (space && !readsOnlyAlpha(step, place) && wanted.get(input) !== 'sRGB') wanted.set(input, space);
    });
  }
  return wanted;
}
