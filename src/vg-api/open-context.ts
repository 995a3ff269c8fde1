import type { Renderer } from '../driver/renderer.js';
import type { MachineOptions } from '../gpgpu-sim/machine.js';
import { ContextState } from './context-state.js';
import { Context } from './context.js';
import { errorOfCall } from './errors.js';
import { type ContextOptions, resolveSettings } from './options.js';
import { ShareGroup } from './share-group.js';

/** Makes the first context of a new share group, over any renderer: the device's, or one that draws nothing. */
export function openContext(options: ContextOptions, createRenderer: (options: MachineOptions) => Renderer): Context {
  const settings = resolveSettings(options);
  let renderer: Renderer | undefined;
  try {
    renderer = createRenderer(options);
    return new Context(new ContextState(new ShareGroup(renderer), settings));
  } catch (thrown) {
    renderer?.close();
    throw errorOfCall('createContext', thrown);
  }
}
