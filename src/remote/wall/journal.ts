// The calls that would bring a new server to where a wall is now. From time to time it drops those that no longer
// matter, as a compiler drops dead stores, so an animation that clears each frame takes constant space.

import type { Rect } from '../../driver/renderer.js';
import { CallReader } from '../wire/decode.js';
import { HEADER_BYTES, Kind, MessageSplitter } from '../wire/messages.js';
import { MessageWriter } from '../wire/writer.js';
import { type Effect, EffectFinder, PIXELS } from './effects.js';

export const MOST_JOURNAL_MIB = 256;
/** Small enough that going through it does not hold up a frame. */
const LEAST_GROWTH_BYTES = 1 << 19;
const BYTES_PER_MESSAGE = 1 << 20;

/** The body of one message, with the effect of each of its calls and the word at which that call ends. */
interface Run {
  readonly body: Uint8Array;
  readonly effects: Effect[];
  readonly ends: number[];
}

interface Entry {
  readonly bytes: Uint8Array;
  readonly effect: Effect;
}

export class Journal {
  /** Undefined once it has outgrown its limit. */
  private runs: Run[] | undefined = [];
  private readonly splitter = new MessageSplitter();
  private readonly finder: EffectFinder;
  private bytes = 0;
  private compactedBytes = 0;

  constructor(
    wall: Rect,
    private readonly mostBytes = MOST_JOURNAL_MIB * 2 ** 20,
  ) {
    this.finder = new EffectFinder(wall);
  }

  /** Takes whole messages, and keeps their calls. Those have all succeeded. */
  add(messages: Uint8Array): void {
    if (this.runs === undefined) return;
    for (const { kind, body } of this.splitter.split(messages))
      if (kind === Kind.Calls) this.runs.push(this.runOf(body));
    this.bytes += messages.length;
    if (this.bytes > 2 * this.compactedBytes + LEAST_GROWTH_BYTES) this.compact();
  }

  /** Drops what it can, and returns the messages that are left. */
  compact(): readonly Uint8Array[] | undefined {
    if (this.runs === undefined) return undefined;
    const runs = runsOf(withoutUnusedObjects(liveEntriesOf(this.runs)));
    this.bytes = this.compactedBytes = runs.reduce((sum, { body }) => sum + HEADER_BYTES + body.length, 0);
    this.runs = this.bytes > this.mostBytes ? undefined : runs;
    return this.runs?.map(({ body }) => new Uint8Array(body.buffer));
  }

  private runOf(body: Uint8Array): Run {
    const run: Run = { body, effects: [], ends: [] };
    for (const reader = new CallReader(body); !reader.done;) {
      run.effects.push(this.finder.effectOf(reader.read()));
      run.ends.push(reader.end);
    }
    return run;
  }
}

/** Works back from the end. A place is dead if a later call overwrites it, and none reads it before that. */
function liveEntriesOf(runs: readonly Run[]): Entry[] {
  const dead = new Set<string>();
  const isDead = (place: string): boolean => dead.has(place);
  const live: Entry[] = [];
  for (const { body, effects, ends } of runs.toReversed()) {
    for (let i = effects.length - 1; i >= 0; i--) {
      const { writes, within, overwrites, reads } = effects[i];
      if (writes?.every(isDead) || (within !== undefined && isDead(within))) continue;
      live.push({ bytes: body.subarray(i === 0 ? 0 : 4 * ends[i - 1], 4 * ends[i]), effect: effects[i] });
      for (const place of reads ?? dead) if (place !== PIXELS) dead.delete(place);
      if (overwrites) for (const place of writes ?? []) dead.add(place);
    }
  }
  return live.reverse();
}

/** Drops all about each object that was destroyed, unless a call that stays uses it for something else. */
function withoutUnusedObjects(entries: readonly Entry[]): readonly Entry[] {
  const unused = new Set<number | undefined>();
  for (const { effect } of entries) if (effect.destroys) unused.add(effect.subject);
  if (unused.size === 0) return entries;
  for (const { bytes, effect } of entries) {
    const call = new CallReader(bytes).read();
    const keep = (handle: number): unknown => handle === effect.subject || unused.delete(handle);
    if (call.fn.creates) keep(call.proposed);
    for (const at of call.fn.handlesAt) keep(call.int(at));
  }
  return entries.filter(({ effect }) => !unused.has(effect.subject));
}

/** The buffer of each body is its whole message. */
function runsOf(entries: readonly Entry[]): Run[] {
  const out = new MessageWriter();
  const runs: Run[] = [];
  for (let next = 0; next < entries.length;) {
    const [effects, ends]: [Effect[], number[]] = [[], []];
    for (out.begin(Kind.Calls); next < entries.length && out.byteLength < BYTES_PER_MESSAGE; next++) {
      out.bytes(entries[next].bytes);
      effects.push(entries[next].effect);
      ends.push((out.byteLength - HEADER_BYTES) / 4);
    }
    runs.push({ body: out.take().subarray(HEADER_BYTES), effects, ends });
  }
  return runs;
}
