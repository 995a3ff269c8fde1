// Scratch space that grows. Growing moves it, so an address within it lasts only until more is added.
import { allocate, refuse } from './host';
import { BufferRecord } from './layouts/records';

/** Pages that are never touched cost nothing, but copying does. */
const GROWTH = 4;

export function addressOf<T>(record: T): usize {
  return changetype<usize>(record);
}

/** The record that lies `bytes` further on. */
export function offsetBy<T>(record: T, bytes: isize): T {
  return changetype<T>(addressOf(record) + bytes);
}

@unmanaged
export class Buffer extends BufferRecord {
  /** A path that needs more is refused. */
  private mostBytes: usize;

  /** Empties it, and gives it `bytes` at `home` to begin with. Returns the address after them. */
  settle(home: usize, bytes: usize, mostBytes: usize): usize {
    this.start = this.end = home;
    this.mostBytes = mostBytes;
    return (this.limit = home + bytes);
  }

  get bytes(): usize {
    return this.end - this.start;
  }

  get isEmpty(): bool {
    return this.end == this.start;
  }

  clear(): void {
    this.end = this.start;
  }

  /** Makes sure of room for `bytes` more. */
  reserve(bytes: usize): void {
    if (this.limit - this.end < bytes) this.grow(bytes);
  }

  /** Adds `bytes` with undefined contents, and returns their address. */
  take(bytes: usize): usize {
    this.reserve(bytes);
    const at = this.end;
    this.end = at + bytes;
    return at;
  }

  /** Trades contents with a buffer of the same kind. */
  swap(other: Buffer): void {
    const mine = v128.load(addressOf(this));
    v128.store(addressOf(this), v128.load(addressOf(other)));
    v128.store(addressOf(other), mine);
  }

  /** @outOfLine */
  private grow(added: usize): void {
    const used = this.bytes;
    if (added > this.mostBytes - used) refuse();
    const capacity = max(used + added, GROWTH * min(this.limit - this.start, this.mostBytes / GROWTH));
    const start = allocate(capacity);
    memory.copy(start, this.start, used);
    this.start = start;
    this.end = start + used;
    this.limit = start + capacity;
  }
}
