// Handles, and the table that turns them into objects.

import { VG } from './constants.js';
import { Refusal } from './errors.js';
import type { SharedObject } from './objects/shared-object.js';

declare const kindOfHandle: unique symbol;

/** A number that names an object. One kind does not compile in the place of another. */
export type Handle<Kind extends string = string> = number & { readonly [kindOfHandle]: Kind };
export type VGPath = Handle<'path'>;
export type VGPaint = Handle<'paint'>;
export type VGImage = Handle<'image'>;
export type VGMaskLayer = Handle<'mask layer'>;
export type VGFont = Handle<'font'>;
export type VGSurfaceQVG = Handle<'surface'>;
export type VGContextQVG = Handle<'context'>;

/** The class of one kind of object. */
export interface ObjectKind<Instance extends SharedObject = SharedObject> {
  readonly kind: string;
  readonly prototype: Instance;
}

class Slot {
  handle = 0;
  kind: ObjectKind | undefined = undefined;
  object: SharedObject | undefined = undefined;
}

const LAST_HANDLE = 0x7fffffff;
const FIRST_SLOTS = 8;

/**
 * Handles count up from 1, whatever their kind, and an object lives in the slot that its handle's low bits pick. The
 * count skips taken slots. So a look-up is one load, the table's size follows the live objects alone, the same calls
 * always give the same handles, and a destroyed handle stays invalid until the count wraps at 2³¹.
 */
export class HandleTable {
  private slots = emptySlots(FIRST_SLOTS);
  private live = 0;
  private newest = 0;

  get capacity(): number {
    return this.slots.length;
  }

  add(kind: ObjectKind, object: SharedObject): number {
    if (++this.live * 2 > this.slots.length) this.grow();
    let slot: Slot;
    do {
      this.newest = this.newest === LAST_HANDLE ? 1 : this.newest + 1;
      slot = this.slotOf(this.newest);
    } while (slot.object !== undefined);
    slot.kind = kind;
    slot.object = object;
    return (slot.handle = object.handle = this.newest);
  }

  /** The live object of this kind that `handle` names, or a refusal that blames `argument`. */
  get<Instance extends SharedObject>(kind: ObjectKind<Instance>, handle: number, argument: string): Instance {
    const slot = this.slotOf(handle);
    if (slot.handle !== handle || slot.kind !== kind) throw this.badHandle(kind.kind, handle, argument);
    return slot.object as Instance;
  }

  getAny(handle: number, argument: string): SharedObject {
    const object = this.find(handle);
    if (object === undefined) throw this.badHandle('object', handle, argument);
    return object;
  }

  find(handle: number): SharedObject | undefined {
    const slot = this.slotOf(handle);
    return slot.handle === handle ? slot.object : undefined;
  }

  /** Ends the handle. The object lasts for as long as something else holds it. */
  destroy(kind: ObjectKind, handle: number, argument: string): void {
    const object = this.get(kind, handle, argument);
    const slot = this.slotOf(handle);
    slot.kind = slot.object = undefined;
    this.live--;
    object.release();
  }

  private slotOf(handle: number): Slot {
    return this.slots[handle & (this.slots.length - 1)];
  }

  /** Handles that differ in their low bits still differ with one bit more, so nothing collides. */
  private grow(): void {
    const slots = emptySlots(this.slots.length * 2);
    for (const slot of this.slots) if (slot.object !== undefined) slots[slot.handle & (slots.length - 1)] = slot;
    this.slots = slots;
  }

  private badHandle(wanted: string, handle: number, argument: string): Refusal {
    const found = this.find(handle) && this.slotOf(handle).kind;
    const reason = found ? `is the handle of this context's ${found.kind}` : 'was destroyed or never created';
    return new Refusal(VG.BAD_HANDLE_ERROR, argument, `must be a live ${wanted}, but ${handle} ${reason}`);
  }
}

function emptySlots(count: number): Slot[] {
  const slots = [];
  while (slots.length < count) slots.push(new Slot());
  return slots;
}
