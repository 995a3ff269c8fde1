// The libraries for CSS's rarer functions, which a file must have loaded before any of its values is read.
import { loadColourFunctions, needsColourFunctions } from './colours.js';
import { loadMath, needsMath } from './math.js';

/** A link, a list of transforms or a plain colour, and no other function. This takes a fraction of the time to tell. */
const COMMONEST =
  /^(?:url\([^(]*$|(?:(?:matrix|translate|rotate|scale)\([-\d., ]*\) ?){1,4}$|rgb\( *\d+, *\d+, *\d+\)$)/;

export function needsFunctions(text: string): boolean {
  return text.includes('(') && !COMMONEST.test(text) && (needsColourFunctions(text) || needsMath(text));
}

export async function loadFunctions(): Promise<void> {
  await Promise.all([loadColourFunctions(), loadMath()]);
}
