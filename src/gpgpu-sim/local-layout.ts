// Where a kernel's buffers lie in the LMB.
import { OutOfDeviceMemory } from './errors.js';
import { type Machine, threadLmbBytes, VECTOR_BYTES } from './machine.js';

/** Bytes from the start of a thread's share of the LMB. A kernel adds its own base. */
export type LocalOffset = number & { readonly space: 'local' };

/** Lays one kernel's buffers out in a thread's share of the LMB, and refuses what does not fit. */
export class LocalLayout {
  usedBytes = 0;

  constructor(
    private readonly machine: Machine,
    private readonly kernel: string,
  ) {}

  get freeBytes(): number {
    return threadLmbBytes(this.machine) - this.usedBytes;
  }

  allocate(buffer: string, bytes: number): LocalOffset {
    if (bytes > this.freeBytes) {
      const { name, lmbVectors, threadsPerCore } = this.machine;
      throw new OutOfDeviceMemory(
        `The LMB of machine '${name}' (${lmbVectors} vectors for ${threadsPerCore} threads) is too small: ` +
          `${this.kernel} needs ${bytes} bytes for ${buffer}, and ${this.freeBytes} are left`,
      );
    }
    const offset = this.usedBytes as LocalOffset;
    this.usedBytes += Math.ceil(bytes / VECTOR_BYTES) * VECTOR_BYTES;
    return offset;
  }
}
