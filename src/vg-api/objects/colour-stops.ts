// The rules of section 9.3.3: whatever stops a caller gives, a ramp runs in order from offset 0 to offset 1.

import { STOP_SIZE } from '../../driver/shading/paint.js';
import { toUnit } from '../arguments.js';

const BLACK_TO_WHITE = [0, 0, 0, 0, 1, 1, 1, 1, 1, 1];

export function usableStops(given: readonly number[]): readonly number[] {
  const stops: number[] = [];
  const addStop = (offset: number, at: number): void => {
    stops.push(offset, toUnit(given[at + 1]), toUnit(given[at + 2]), toUnit(given[at + 3]), toUnit(given[at + 4]));
  };

  let last = -1;
  for (let at = 0; at < given.length; at += STOP_SIZE) {
    const offset = given[at];
    if (!(offset >= 0 && offset <= 1)) continue;
    if (last >= 0 && offset < given[last]) return BLACK_TO_WHITE;
    if (last < 0 && offset > 0) addStop(0, at);
    addStop(offset, at);
    last = at;
  }
  if (last < 0) return BLACK_TO_WHITE;
  if (given[last] < 1) addStop(1, last);
  return stops;
}
