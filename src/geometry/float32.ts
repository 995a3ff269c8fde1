/** The largest finite float32. */
export const MAX_FLOAT = 3.4028234663852886e38;

/** The nearest finite float32. NaN becomes 0, as OpenVG allows. */
export function finiteFloat(value: number): number {
  return Math.fround(Math.min(Math.max(value, -MAX_FLOAT), MAX_FLOAT)) || 0;
}
