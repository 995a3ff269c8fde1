// The calls that would bring a new server to where a wall is now. From time to time it drops those that no longer
// matter, as a compiler drops dead stores, so an animation that clears each frame takes constant space.

import type { Rect } from '../../driver/renderer.js';
import { CallReader, type DecodedCall } from '../wire/decode.js';
import { Field } from '../wire/functions.js';
import { Kind, MessageSplitter } from '../wire/messages.js';
import { MessageWriter } from '../wire/writer.js';
import { type Effect, EffectFinder, PIXELS } from './effects.js';

export const MOST_JOURNAL_MIB = 256;
/** Small enough that going through it does not hold up a frame. */
const LEAST_GROWTH_BYTES = 1 << 17;
const BYTES_PER_MESSAGE = 1 << 20;

interface Entry {
  readonly call: DecodedCall;
  readonly effect: Effect;
  /** Its bytes are `body` from `start` up to `end`. */
  readonly body: Uint8Array;
  readonly start: number;
  readonly end: number;
}

export class Journal {
  /** Undefined once it has outgrown its limit. */
  private batches: Uint8Array[] | undefined = [];
  private bytes = 0;
  private compactedBytes = 0;

  constructor(
    private readonly wall: Rect,
    private readonly mostBytes = MOST_JOURNAL_MIB * 2 ** 20,
  ) {}

  /** Takes whole messages of calls that have succeeded. */
  add(messages: Uint8Array): void {
    if (this.batches === undefined || messages.length === 0) return;
    this.batches.push(messages);
    this.bytes += messages.length;
    if (this.bytes > 2 * this.compactedBytes + LEAST_GROWTH_BYTES) this.compact();
  }

  /** Drops what it can, and returns the messages that are left. */
  compact(): readonly Uint8Array[] | undefined {
    if (this.batches === undefined) return undefined;
    const kept = messagesOf(withoutUnusedObjects(withoutDeadStores(entriesOf(this.batches, this.wall))));
    this.bytes = this.compactedBytes = kept.reduce((sum, { length }) => sum + length, 0);
    return (this.batches = this.bytes > this.mostBytes ? undefined : kept);
  }
}

function entriesOf(batches: readonly Uint8Array[], wall: Rect): Entry[] {
  const finder = new EffectFinder(wall);
  const splitter = new MessageSplitter();
  const entries: Entry[] = [];
  for (const { body } of batches.flatMap((batch) => [...splitter.split(batch)])) {
    for (const reader = new CallReader(body); !reader.done;) {
      const start = 4 * reader.at;
      const call = reader.read();
      entries.push({ call, effect: finder.effectOf(call), body, start, end: 4 * reader.at });
    }
  }
  return entries;
}

/** Works back from the end. A place is dead if a later call overwrites it, and none reads it before that. */
function withoutDeadStores(entries: readonly Entry[]): Entry[] {
  const dead = new Set<string>();
  const isDead = (place: string): boolean => dead.has(place);
  const kept: Entry[] = [];
  for (const entry of entries.toReversed()) {
    const { writes, within, overwrites, reads } = entry.effect;
    if (writes?.every(isDead) || (within !== undefined && isDead(within))) continue;
    kept.push(entry);
    for (const place of reads ?? dead) if (place !== PIXELS) dead.delete(place);
    if (overwrites) for (const place of writes ?? []) dead.add(place);
  }
  return kept.reverse();
}

/** Drops all about each object that was destroyed, unless a call that stays uses it for something else. */
function withoutUnusedObjects(entries: readonly Entry[]): Entry[] {
  const unused = new Set<number | undefined>();
  for (const { call, effect } of entries) if (call.fn.destroys) unused.add(effect.subject);
  for (const { call, effect } of entries) {
    const keep = (handle: unknown): unknown => handle === effect.subject || unused.delete(handle as number);
    keep(call.proposed);
    call.fn.fields.forEach((field, i) => field === Field.Handle && keep(call.args[i]));
  }
  return entries.filter(({ effect }) => !unused.has(effect.subject));
}

function messagesOf(entries: readonly Entry[]): Uint8Array[] {
  const out = new MessageWriter();
  const messages: Uint8Array[] = [];
  for (const { body, start, end } of entries) {
    out.begin(Kind.Calls).bytes(body.subarray(start, end));
    if (out.byteLength >= BYTES_PER_MESSAGE) messages.push(out.take());
  }
  return [...messages, out.take()];
}
