// WebAssembly that runs on the calling thread, over the process's memory.
import { decodeBase64 } from '../codec/base64.js';
import { processMemory } from './memory.js';

/** Returns its exports. */
export function loadHostModule(binaryBase64: string, host: WebAssembly.ModuleImports = {}): unknown {
  const module = new WebAssembly.Module(decodeBase64(binaryBase64));
  // V8 keeps an instance's own exports in a dictionary, and looks in it on every call.
  return { ...new WebAssembly.Instance(module, { env: { memory: processMemory().wasm }, host }).exports };
}
