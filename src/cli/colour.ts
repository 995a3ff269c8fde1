/** CSS colours, for flags. The parser is slow to load, so only a command that is given a colour loads it. */

/** sRGB and straight alpha, each from 0 to 1. */
export type Rgba = [red: number, green: number, blue: number, alpha: number];

export async function parseCssColour(text: string): Promise<Rgba> {
  const { loadColour } = await import('../svg/values/colours.js');
  return [...(await loadColour(text))];
}
