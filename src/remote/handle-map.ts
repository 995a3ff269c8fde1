// A client chooses its handles before the server has made the objects. This keeps the two sets of numbers apart.

import type { ContextState } from '../vg-api/context-state.js';
import type { SharedObject } from '../vg-api/objects/shared-object.js';
import type { CallReader } from './wire/decode.js';
import { ABSENT, IntMap } from './wire/int-map.js';
import { ProtocolError } from './wire/messages.js';

export class HandleMap {
  private readonly ours = new IntMap();
  /** Only of the kinds that a getter can return, since an entry costs more than a small path does. */
  private readonly theirs = new WeakMap<SharedObject, number>();

  /** No table ever gives out `ABSENT`, so a call that is passed it fails as one with any other bad handle does. */
  toOurs(handle: number): number {
    return handle === 0 ? 0 : this.ours.get(handle);
  }

  /** A paint that is set keeps its number after it is destroyed. */
  toTheirs(handle: number, { objects, boundFillPaint, boundStrokePaint }: ContextState): number {
    const object = objects.find(handle) ?? [boundFillPaint, boundStrokePaint].find((paint) => paint?.handle === handle);
    return (object && this.theirs.get(object)) ?? 0;
  }

  requireFree(proposed: number): void {
    if (this.toOurs(proposed) !== ABSENT) throw new ProtocolError(`handle ${proposed} is not free`);
  }

  /** If the call failed, `made` is 0 and the proposed handle stays a bad one. */
  adopt({ fn, proposed }: CallReader, made: number, { objects }: ContextState): void {
    const object = objects.find(made);
    if (object === undefined) return;
    this.ours.set(proposed, made);
    if (fn.resultCanBeGot) this.theirs.set(object, proposed);
  }

  forgetIfDestroyed(handle: number, { objects }: ContextState): void {
    if (objects.find(this.toOurs(handle)) === undefined) this.ours.delete(handle);
  }
}
