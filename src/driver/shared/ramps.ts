// What the driver and its WebAssembly agree on about colour ramps.

export const LONGEST_RAMP = 16_384;
/** In place of a key, where only the general pipeline will do. It has every bit of `RampKey`. */
export const NO_RAMP = -1;

/** One number tells a paint's ramps apart: their entries, which are a power of two from 16 up, and these bits. */
export enum RampKey {
  Linear = 1,
  Straight = 2,
  Entries = -16,
}
