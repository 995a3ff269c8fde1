// The one place where the API meets the device.

import { createRenderer } from '../driver/device-renderer.js';
import type { Context } from './context.js';
import { openContext } from './open-context.js';
import type { ContextOptions } from './options.js';

/**
 * Makes a context with a transparent surface of its own.
 *
 * @throws RangeError if an option is impossible.
 * @throws VGError with `VG.OUT_OF_MEMORY_ERROR` if the device has no room for the surface.
 */
export function createContext(options: ContextOptions): Context {
  return openContext(options, createRenderer);
}
