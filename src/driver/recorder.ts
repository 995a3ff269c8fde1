// The WebAssembly that `assembly` compiles to. All contexts share it and its records: a draw is recorded within one call.
import { loadHostModule } from '../gpgpu-sim/host-module.js';
import { BINARY_BASE64, type Exports } from './generated/binary.js';

let loaded: Exports | undefined;

/** Compiled and loaded on first use. */
export function recorder(): Exports {
  return (loaded ??= loadHostModule(BINARY_BASE64) as Exports);
}
