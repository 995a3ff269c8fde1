/** The largest finite float32. */
export const MAX_FLOAT = 3.4028234663852886e38;

/** The nearest finite float32. NaN becomes 0, as OpenVG allows. */
export function finiteFloat(value: number): number {
  return Math.fround(Math.min(Math.max(value, -MAX_FLOAT), MAX_FLOAT)) || 0;
}

const pair = new Float32Array(2);
const pairBits = new Uint32Array(pair.buffer);

/** Whether both are stored as the same float32. Unlike `Object.is`, this tells one NaN from another. */
export function haveSameBits(a: number, b: number): boolean {
  pair[0] = a;
  pair[1] = b;
  return pairBits[0] === pairBits[1];
}
