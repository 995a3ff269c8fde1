// What happens when device memory is full. All contexts of the process share it, so all give up what they can.
import { OutOfDeviceMemory } from '../../gpgpu-sim/errors.js';

/** A batch could not be launched. Trying the call again would hide that its draws are gone. */
export class DrawsLost extends OutOfDeviceMemory {}

export interface CacheOwner {
  /** Finishes its draws, and frees all that was waiting for them and all that it can make again. */
  evictCaches(): void;
}

/** The open renderers. */
export const cacheOwners = new Set<CacheOwner>();

/** Runs an action that allocates. If there is no room, it runs again with the caches empty. */
export function withRoom<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    return retryWithRoom(error, action);
  }
}

/** The second half of `withRoom`, for an action that has thrown `error`. */
export function retryWithRoom<T>(error: unknown, action: () => T): T {
  if (!(error instanceof OutOfDeviceMemory) || error instanceof DrawsLost) throw error;
  for (const owner of cacheOwners) owner.evictCaches();
  return action();
}
