// A client chooses its handles before the server has made the objects. This keeps the two sets of numbers apart.

import type { ContextState } from '../vg-api/context-state.js';
import type { SharedObject } from '../vg-api/objects/shared-object.js';
import { ProtocolError } from './wire/messages.js';

/** No table ever gives this out, so a call that is passed it fails as one with any other bad handle does. */
const NO_SUCH_HANDLE = -1;

export class HandleMap {
  private readonly ours = new Map<number, number>();
  private readonly theirs = new WeakMap<SharedObject, number>();

  toOurs(handle: number): number {
    return handle === 0 ? 0 : (this.ours.get(handle) ?? NO_SUCH_HANDLE);
  }

  /** A paint that is set keeps its number after it is destroyed. */
  toTheirs(handle: number, { objects, boundFillPaint, boundStrokePaint }: ContextState): number {
    const object = objects.find(handle) ?? [boundFillPaint, boundStrokePaint].find((paint) => paint?.handle === handle);
    return (object && this.theirs.get(object)) ?? 0;
  }

  requireFree(proposed: number): void {
    if (proposed === 0 || this.ours.has(proposed)) throw new ProtocolError(`handle ${proposed} is not free`);
  }

  /** If the call failed, `made` is 0 and the proposed handle stays a bad one. */
  adopt(proposed: number, made: number, { objects }: ContextState): void {
    const object = objects.find(made);
    if (object === undefined) return;
    this.ours.set(proposed, made);
    this.theirs.set(object, proposed);
  }

  forgetIfDestroyed(handle: number, { objects }: ContextState): void {
    if (objects.find(this.toOurs(handle)) === undefined) this.ours.delete(handle);
  }
}
