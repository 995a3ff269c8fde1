// WebAssembly that runs on the calling thread, over the process's memory.
import { instantiate } from '../codec/modules.js';
import { processMemory } from './memory.js';

/** Returns its exports. */
export function loadHostModule(binaryBase64: string, host: WebAssembly.ModuleImports = {}): unknown {
  return instantiate(binaryBase64, processMemory().wasm, host);
}
