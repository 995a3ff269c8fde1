// Loads what timing needs, so that a program which times nothing pays nothing for it.
import { decodeBase64 } from '../codec/base64.js';
import type { Simulator, SimulatorOptions } from '../gpgpu-sim/timing/timed-device.js';
import { BUILD_ID } from '../kernels/generated/binary.js';

const REBUILD = "The metered kernels are missing or out of date: run 'npm run build'";

let meteredKernels: Promise<WebAssembly.Module> | undefined;

async function compileMeteredKernels(): Promise<WebAssembly.Module> {
  const { TWIN_OF, BINARY_BASE64 } = await import('#metered-kernels').catch((cause: unknown) => {
    throw new Error(REBUILD, { cause });
  });
  if (TWIN_OF !== BUILD_ID) throw new Error(REBUILD);
  return WebAssembly.compile(decodeBase64(BINARY_BASE64));
}

/**
 * A context that is given the result as its `simulator` draws the same pixels with the metered kernels, and has their
 * cycles in `statistics().timing`. One simulator serves any number of contexts.
 */
export async function loadSimulator(options: SimulatorOptions = {}): Promise<Simulator> {
  const { createSimulator } = await import('../gpgpu-sim/timing/timed-device.js');
  return createSimulator(await (meteredKernels ??= compileMeteredKernels()), options);
}
