// Lets a replay of the Khronos conformance suite call the built package as if it were C.

import { createContext } from '../../dist/index.js';
import { callC } from '../../dist/vg-api/c/call.js';

export function open({ width, height, format, mask }) {
  const vg = createContext({ width, height, format, mask, errors: 'record' });
  return { call: (name, args) => callC(vg, name, args), close: () => vg.close() };
}
