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

/**
 * Handles count up from 1, whatever their kind, and an object lives in the slot that its handle's low bits pick. The
 * count skips taken slots. So a look-up is one load, the table's size follows the live objects alone, the same calls
 * always give the same handles, and a destroyed handle stays invalid until the count wraps at 2³¹.
 */
export class HandleTable {
  // A slot is an index into all three. Side by side, they cost a draw fewer cache misses than records would.
  private handles = filled(FIRST_SLOTS, 0);
  private kinds = filled<ObjectKind | undefined>(FIRST_SLOTS, undefined);
  private objects = filled<SharedObject | undefined>(FIRST_SLOTS, undefined);
  private live = 0;
  private newest = 0;

  get capacity(): number {
    return this.handles.length;
  }

  add(kind: ObjectKind, object: SharedObject): number {
    if (++this.live * 2 > this.capacity) this.grow();
    do this.newest = this.newest === LAST_HANDLE ? 1 : this.newest + 1;
    while (this.objects[this.slotOf(this.newest)] !== undefined);
    this.put(this.newest, kind, object);
    return (object.handle = this.newest);
  }

  /** The live object of this kind that `handle` names, or a refusal that blames `argument`. */
  get<Instance extends SharedObject>(kind: ObjectKind<Instance>, handle: number, argument: string): Instance {
    const slot = this.slotOf(handle);
    if (this.handles[slot] !== handle || this.kinds[slot] !== kind) throw this.badHandle(kind.kind, handle, argument);
    return this.objects[slot] as Instance;
  }

  getAny(handle: number, argument: string): SharedObject {
    const object = this.find(handle);
    if (object === undefined) throw this.badHandle('object', handle, argument);
    return object;
  }

  find(handle: number): SharedObject | undefined {
    const slot = this.slotOf(handle);
    return this.handles[slot] === handle ? this.objects[slot] : undefined;
  }

  /** Ends the handle. The object lasts for as long as something else holds it. */
  destroy(kind: ObjectKind, handle: number, argument: string): void {
    const object = this.get(kind, handle, argument);
    this.put(handle, undefined, undefined);
    this.live--;
    object.release();
  }

  private slotOf(handle: number): number {
    return handle & (this.handles.length - 1);
  }

  private put(handle: number, kind: ObjectKind | undefined, object: SharedObject | undefined): void {
    const slot = this.slotOf(handle);
    this.handles[slot] = handle;
    this.kinds[slot] = kind;
    this.objects[slot] = object;
  }

  /** Handles that differ in their low bits still differ with one bit more, so nothing collides. */
  private grow(): void {
    const { handles, kinds, objects, capacity } = this;
    this.handles = filled(2 * capacity, 0);
    this.kinds = filled(2 * capacity, undefined);
    this.objects = filled(2 * capacity, undefined);
    for (let slot = 0; slot < capacity; slot++) if (objects[slot]) this.put(handles[slot], kinds[slot], objects[slot]);
  }

  private badHandle(wanted: string, handle: number, argument: string): Refusal {
    const found = this.find(handle) && this.kinds[this.slotOf(handle)];
    const reason = found ? `is the handle of this context's ${found.kind}` : 'was destroyed or never created';
    return new Refusal(VG.BAD_HANDLE_ERROR, argument, `must be a live ${wanted}, but ${handle} ${reason}`);
  }
}

function filled<T>(count: number, value: T): T[] {
  return new Array<T>(count).fill(value);
}
