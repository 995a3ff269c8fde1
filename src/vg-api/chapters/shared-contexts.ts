import { Chapter } from '../chapter.js';
import { VG } from '../constants.js';
import { ContextState } from '../context-state.js';
import type { VGContextQVG } from '../handles.js';
import { ContextObject } from '../objects/context.js';

/** What EGL does for contexts (section 4.2), as calls, so that one recording or connection can hold several. */
export class SharedContextCalls extends Chapter {
  /** Makes a context in the default state. It has this one's options, objects and own surface. */
  createContextQVG(): VGContextQVG {
    const { group, settings, ownSurface, objects } = this.ownState;
    ownSurface.retain();
    return objects.add(ContextObject, new ContextObject(new ContextState(group, settings, ownSurface))) as VGContextQVG;
  }

  /** Ends a context's handle. If it is current, it lasts until it no longer is. */
  destroyContextQVG(context: VGContextQVG): void {
    this.state.objects.destroy(ContextObject, context, 'context');
  }

  /** Sends all later calls to `context`, with its parameters, matrices, paints, target and error. `VG.INVALID_HANDLE` goes back. */
  setContextQVG(context: VGContextQVG): void {
    const { ownState } = this;
    const object = context === VG.INVALID_HANDLE ? undefined : ownState.objects.get(ContextObject, context, 'context');
    this.state = ownState.borrow(object);
  }
}
