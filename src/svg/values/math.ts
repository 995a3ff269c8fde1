// CSS's math functions, such as `calc()` and `min()`. The library that computes them loads only for a file that has one.

const MATH = /\b(?:calc|min|max|clamp|round|mod|rem|abs|sign|a?(?:sin|cos|tan)|atan2|pow|sqrt|hypot|log|exp)\(/i;
const DIMENSION = /(?<![\w.])((?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)([a-z]+\b|%)/gi;
/** The library's time grows with the square of the length. */
const LONGEST = 4096;

let calc: ((text: string) => string) | undefined;

export function hasMath(text: string): boolean {
  return text.includes('(') && MATH.test(text);
}

export function needsMath(text: string): boolean {
  return calc === undefined && hasMath(text);
}

export async function loadMath(): Promise<void> {
  calc ??= (await import('@csstools/css-calc')).calc;
}

/**
 * The text with its math done, as far as that is valid. A dimension becomes a bare number if `sizeOf` knows its unit,
 * which lets the library mix them.
 */
export function withMathDone(text: string, sizeOf: (unit: string) => number | undefined): string {
  if (text.length > LONGEST) return text;
  const bare = text.replace(DIMENSION, (dimension, digits: string, unit: string) => {
    const size = sizeOf(unit.toLowerCase());
    return size === undefined ? dimension : String(Number(digits) * size);
  });
  try {
    return calc?.(bare) ?? text;
  } catch {
    // Its brackets are too deep for the library.
    return text;
  }
}

/** For a number, in which 100% is 1. */
export function plainNumber(text: string): string {
  return hasMath(text) ? withMathDone(text, (unit) => (unit === '%' ? 0.01 : undefined)) : text;
}
