// Options and a renderer in, a context out.

import type { Renderer } from '../driver/renderer.js';
import type { MachineOptions } from '../gpgpu-sim/machine.js';
import { ContextState } from './context-state.js';
import { Context } from './context.js';
import { errorOfCall } from './errors.js';
import { SurfaceObject } from './objects/surface.js';
import { type ContextOptions, resolveSettings } from './options.js';
import { type ContextMaker, ShareGroup } from './share-group.js';

const MACHINE_OPTIONS = ['machine', 'cores', 'hostThreads'] as const;

/** Makes a context. Unless it shares another's, it starts a group over any renderer: the device's, or one that draws nothing. */
export function openContext(
  options: ContextOptions,
  createRenderer: (options: MachineOptions) => Renderer,
  makeContext: ContextMaker = (state) => new Context(state),
): Context {
  const settings = resolveSettings(options);
  let group: ShareGroup | undefined;
  try {
    group =
      options.share === undefined
        ? new ShareGroup(createRenderer(options), makeContext)
        : groupToJoin(options.share, options);
    group.join();
    const surface = new SurfaceObject(group.renderer, settings.shape, settings.mask);
    return group.makeContext(new ContextState(group, settings, surface), options);
  } catch (thrown) {
    group?.leave();
    throw errorOfCall('createContext', thrown);
  }
}

function groupToJoin(other: Context, options: MachineOptions): ShareGroup {
  const state = other instanceof Context ? Context.stateOf(other) : undefined;
  if (state === undefined || state.closed) throw new RangeError('share must be an open context');
  const conflict = MACHINE_OPTIONS.find((name) => options[name] !== undefined);
  if (conflict) throw new RangeError(`${conflict} cannot be given with share: contexts that share run on one machine`);
  return state.group;
}
