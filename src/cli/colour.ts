/** CSS colours, for flags. The parser is slow to load, so only a command that is given a colour loads it. */

/** sRGB and straight alpha, each from 0 to 1. */
export type Rgba = [red: number, green: number, blue: number, alpha: number];

export async function parseCssColour(text: string): Promise<Rgba> {
  const [{ color, serializeRGB }, { parseComponentValue }, { tokenize, isTokenNumber }] = await Promise.all([
    import('@csstools/css-color-parser'),
    import('@csstools/css-parser-algorithms'),
    import('@csstools/css-tokenizer'),
  ]);
  const value = parseComponentValue(tokenize({ css: text.trim() }));
  const colour = value && color(value);
  if (!colour || typeof colour.alpha !== 'number') {
    throw new Error(`'${text}' is not a CSS colour, such as white, '#ff8800' or 'rgb(0 0 0 / 50%)'`);
  }
  const channels = serializeRGB(colour).tokens().filter(isTokenNumber);
  const [red, green, blue] = channels.map(([, digits]) => Number(digits) / 255);
  // CSS's `none` arrives as NaN, and paints as zero.
  return [red, green, blue, colour.alpha || 0];
}
