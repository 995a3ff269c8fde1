// The conformance adapter, with every call going through the remote client to the server at QUEENVG_URL.

import { connect, createContext } from '../../dist/index.js';
import { callC } from '../../dist/vg-api/c/call.js';

// The suite opens its contexts synchronously, so they all share one connection.
const connection = await connect(process.env.QUEENVG_URL, { width: 1, height: 1 });

export function open({ width, height, format, mask }) {
  const vg = createContext({ width, height, format, mask, errors: 'record', share: connection });
  return { call: (name, args) => callC(vg, name, args), close: () => vg.close() };
}
