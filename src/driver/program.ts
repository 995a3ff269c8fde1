import { decodeBase64 } from '../codec/base64.js';
import type { Device } from '../gpgpu-sim/device.js';
import { Runtime } from '../gpgpu-sim/runtime.js';
import { BINARY_BASE64, KERNELS } from '../kernels/generated/binary.js';

export type Kernel = (typeof KERNELS)[number];
export type Gpu = Device<Kernel>;

let runtime: Runtime<Kernel> | undefined;

/** The kernels, compiled and loaded on first use. */
export function kernelRuntime(): Runtime<Kernel> {
  return (runtime ??= new Runtime({
    module: new WebAssembly.Module(decodeBase64(BINARY_BASE64)),
    kernels: KERNELS,
  }));
}
