// A gradient's stops in; a colour ramp out.
import type { Heap } from '../../gpgpu-sim/heap.js';
import { Spread } from '../../kernels/shared/modes.js';
import { toLinear } from '../colour.js';
import { LONGEST_RAMP, RampKey } from '../shared/ramps.js';
import { type Paint, STOP_SIZE } from './paint.js';

export interface Ramp {
  /** Its entries and its kind, as `RampKey` has them. */
  readonly key: number;
  readonly heap: Heap;
  readonly address: number;
  /** Another of the same paint. */
  readonly next: Ramp | undefined;
}

/** The entries that keep neighbours within one 8-bit level: more than any ramp has, if two stops make a step. */
export function smoothEntries({ stops, premultipliedRamp }: Paint): number {
  let entries = 0;
  for (let at = STOP_SIZE; at < stops.length; at += STOP_SIZE) {
    let change = 0;
    for (let i = at + 1; i < at + STOP_SIZE; i++) change = Math.max(change, Math.abs(stops[i] - stops[i - STOP_SIZE]));
    // A straight colour that is interpolated with its alpha can show twice the change of either.
    if (!premultipliedRamp && stops[at + 4] !== stops[at - 1]) change *= 2;
    if (change > 0) entries = Math.max(entries, (255 * change) / (stops[at] - stops[at - STOP_SIZE]));
  }
  return Math.ceil(Math.min(entries, 2 * LONGEST_RAMP));
}

/** Of any entry, as a byte. */
export function leastAlpha({ stops }: Paint): number {
  let least = 1;
  for (let at = 0; at < stops.length; at += STOP_SIZE) least = Math.min(least, stops[at + 4]);
  return Math.round(255 * least);
}

export const bytesOfRamp = (key: number): number => 4 * (key & RampKey.Entries);

export function writeRamp(words: Uint32Array, ramp: Ramp, paint: Paint): void {
  const { stops } = paint;
  const last = (ramp.key & RampKey.Entries) - 1;
  // The end entries also pad, so they are the outermost of the stops that share their offsets. Only padding shows those.
  const pads = paint.spread === Spread.Pad;
  let firstStop = 0;
  let lastStop = stops.length - STOP_SIZE;
  while (!pads && stops[firstStop + STOP_SIZE] === 0) firstStop += STOP_SIZE;
  while (!pads && stops[lastStop - STOP_SIZE] === 1) lastStop -= STOP_SIZE;
  writeBetweenStops(words, ramp, paint, firstStop, firstStop, 0, 1);
  let entry = 1;
  for (let to = STOP_SIZE; to < stops.length; to += STOP_SIZE) {
    const end = Math.max(entry, Math.ceil(stops[to] * last));
    writeBetweenStops(words, ramp, paint, to - STOP_SIZE, to, entry, end);
    entry = end;
  }
  writeBetweenStops(words, ramp, paint, lastStop, lastStop, entry, last + 1);
}

/** The entries from `first` up to `end`. `from` and `to` are indices in the stops, and may be the same. */
function writeBetweenStops(
  words: Uint32Array,
  { address, key }: Ramp,
  { stops, premultipliedRamp }: Paint,
  from: number,
  to: number,
  first: number,
  end: number,
): void {
  const entries = key & RampKey.Entries;
  const linear = (key & RampKey.Linear) !== 0;
  const straight = (key & RampKey.Straight) !== 0;
  const start = stops[from] * (entries - 1);
  const step = from === to ? 0 : 1 / (stops[to] * (entries - 1) - start);
  const red = stops[from + 1];
  const green = stops[from + 2];
  const blue = stops[from + 3];
  const firstAlpha = stops[from + 4];
  const redChange = stops[to + 1] - red;
  const greenChange = stops[to + 2] - green;
  const blueChange = stops[to + 3] - blue;
  const lastAlpha = stops[to + 4];
  for (let entry = first; entry < end; entry++) {
    const along = (entry - start) * step;
    const alpha = firstAlpha + along * (lastAlpha - firstAlpha);
    // Interpolating premultiplied colours and dividing again weights each end by its alpha.
    const share = premultipliedRamp && alpha > 0 ? (along * lastAlpha) / alpha : along;
    const full = straight ? 255 : 255 * alpha;
    words[(address >>> 2) + entry] =
      byteOf(red + share * redChange, full, linear) |
      (byteOf(green + share * greenChange, full, linear) << 8) |
      (byteOf(blue + share * blueChange, full, linear) << 16) |
      (byteOf(alpha, 255, false) << 24);
  }
}

function byteOf(value: number, full: number, linear: boolean): number {
  return (full * (linear ? toLinear(value) : value) + 0.5) | 0;
}
