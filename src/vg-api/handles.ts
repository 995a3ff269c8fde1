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

const LAST_HANDLE = 0x7fffffff;
const FIRST_SLOTS = 8;

/** What a slot has. */
const enum Part {
  Handle,
  Kind,
  Object,
}
const SLOT_PARTS = 3;

/**
 * Handles count up from 1, whatever their kind, and an object lives in the slot that its handle's low bits pick. The
 * count skips taken slots. So a look-up is one load, the table's size follows the live objects alone, the same calls
 * always give the same handles, and a destroyed handle stays invalid until the count wraps at 2³¹.
 */
export class HandleTable {
  /** In one flat array, slots cost a draw fewer cache misses than as records, or as an array for each part. */
  private parts = emptySlots(FIRST_SLOTS);
  private slotMask = FIRST_SLOTS - 1;
  private live = 0;
  private newest = 0;

  get capacity(): number {
    return this.slotMask + 1;
  }

  add(kind: ObjectKind, object: SharedObject): number {
    if (++this.live * 2 > this.capacity) this.grow();
    do this.newest = this.newest === LAST_HANDLE ? 1 : this.newest + 1;
    while (this.parts[this.slotOf(this.newest) + Part.Object] !== undefined);
    this.put(this.newest, kind, object);
    return (object.handle = this.newest);
  }

  /** The live object of this kind that `handle` names, or a refusal that blames `argument`. */
  get<Instance extends SharedObject>(kind: ObjectKind<Instance>, handle: number, argument: string): Instance {
    const { parts } = this;
    const slot = this.slotOf(handle);
    const isRight = parts[slot + Part.Handle] === handle && parts[slot + Part.Kind] === kind;
    if (!isRight) throw this.badHandle(kind.kind, handle, argument);
    return parts[slot + Part.Object] as Instance;
  }

  getAny(handle: number, argument: string): SharedObject {
    const object = this.find(handle);
    if (object === undefined) throw this.badHandle('object', handle, argument);
    return object;
  }

  find(handle: number): SharedObject | undefined {
    const { parts } = this;
    const slot = this.slotOf(handle);
    return parts[slot + Part.Handle] === handle ? (parts[slot + Part.Object] as SharedObject | undefined) : undefined;
  }

  /** Ends the handle. The object lasts for as long as something else holds it. */
  destroy(kind: ObjectKind, handle: number, argument: string): void {
    const object = this.get(kind, handle, argument);
    this.put(handle, undefined, undefined);
    this.live--;
    object.release();
  }

  /** The index of its first part. */
  private slotOf(handle: number): number {
    return (handle & this.slotMask) * SLOT_PARTS;
  }

  private put(handle: number, kind: ObjectKind | undefined, object: SharedObject | undefined): void {
    const slot = this.slotOf(handle);
    this.parts[slot + Part.Handle] = handle;
    this.parts[slot + Part.Kind] = kind;
    this.parts[slot + Part.Object] = object;
  }

  /** Handles that differ in their low bits still differ with one bit more, so nothing collides. */
  private grow(): void {
    const { parts, capacity } = this;
    this.parts = emptySlots(2 * capacity);
    this.slotMask = 2 * capacity - 1;
    for (let slot = 0; slot < parts.length; slot += SLOT_PARTS) {
      const object = parts[slot + Part.Object] as SharedObject | undefined;
      if (object) this.put(object.handle, parts[slot + Part.Kind] as ObjectKind, object);
    }
  }

  private badHandle(wanted: string, handle: number, argument: string): Refusal {
    const found = this.find(handle) && (this.parts[this.slotOf(handle) + Part.Kind] as ObjectKind);
    const reason = found ? `is the handle of this context's ${found.kind}` : 'was destroyed or never created';
    return new Refusal(VG.BAD_HANDLE_ERROR, argument, `must be a live ${wanted}, but ${handle} ${reason}`);
  }
}

function emptySlots(count: number): unknown[] {
  return new Array<unknown>(count * SLOT_PARTS).fill(undefined);
}
