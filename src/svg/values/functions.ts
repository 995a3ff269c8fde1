// The libraries for CSS's rarer functions, which a file must have loaded before any of its values is read.
import { loadColourFunctions, needsColourFunctions } from './colours.js';
import { loadMath, needsMath } from './math.js';

export function needsFunctions(text: string): boolean {
  return needsColourFunctions(text) || needsMath(text);
}

export async function loadFunctions(): Promise<void> {
  await Promise.all([loadColourFunctions(), loadMath()]);
}
