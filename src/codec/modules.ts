// Loads the WebAssembly that runs on the calling thread.
import { decodeBase64 } from './base64.js';

const PAGE_BYTES = 65_536;

/** Over a memory of its own, which has its full size at once. One that grew would make V8 check every typed array in the process. */
export function loadOwnModule(
  binaryBase64: string,
  memoryBytes: number,
  host: WebAssembly.ModuleImports = {},
): { exports: unknown; buffer: ArrayBuffer } {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(memoryBytes / PAGE_BYTES) });
  return { exports: instantiate(binaryBase64, memory, host), buffer: memory.buffer };
}

/** Returns its exports. */
export function instantiate(
  binaryBase64: string,
  memory: WebAssembly.Memory,
  host: WebAssembly.ModuleImports,
): unknown {
  const module = new WebAssembly.Module(decodeBase64(binaryBase64));
  // V8 keeps an instance's own exports in a dictionary, and looks in it on every call.
  return { ...new WebAssembly.Instance(module, { env: { memory }, host }).exports };
}
