// A path in system memory, where the WebAssembly reads and writes it in place.
import type { Heap } from '../gpgpu-sim/heap.js';
import type { PathRecord } from './generated/layouts.js';
import { Datatype } from './shared/segments.js';

/** The least that a heap hands out. */
const LEAST_BYTES = 64;
/** By datatype. A coordinate is stored as a float if that is exact, and otherwise as a double. */
const STORED_BYTES: readonly number[] = [4, 4, 8, 4, 8];

export class StoredPath {
  /** A `Datatype`. */
  datatype: number = Datatype.Float;
  scale = 1;
  bias = 0;
  /** The address of a byte for each command. */
  segments = 0;
  segmentCount = 0;
  /** The address of finite floats or doubles, to be multiplied by `scale` and added to `bias`. */
  coords = 0;
  coordCount = 0;
  /** Whether it has changed since its outline was read. Whatever writes to it sets this. */
  edited = true;
  private segmentRoom = 0;
  private coordRoom = 0;

  constructor(protected readonly heap: Heap) {}

  get coordBytes(): number {
    return STORED_BYTES[this.datatype];
  }

  get heldBytes(): number {
    return this.segmentRoom + this.coordRoom;
  }

  /** Keeps its memory. */
  clear(): void {
    this.segmentCount = this.coordCount = 0;
    this.edited = true;
  }

  /** Empties it, and gives its memory back. */
  free(): void {
    this.clear();
    if (this.segmentRoom > 0) this.heap.free(this.segments, this.segmentRoom);
    if (this.coordRoom > 0) this.heap.free(this.coords, this.coordRoom);
    this.segmentRoom = this.coordRoom = 0;
  }

  /** Makes room for more segments, which may move them. What lies beyond the count is not kept. */
  reserveSegments(added: number): void {
    const { segmentCount: used, segmentRoom: room } = this;
    if (used + added <= room) return;
    const bytes = Math.max(used + added, 2 * used, LEAST_BYTES);
    this.segments = this.moved(this.segments, used, room, bytes);
    this.segmentRoom = bytes;
  }

  reserveCoords(added: number): void {
    const { coordBytes, coordRoom: room } = this;
    const used = this.coordCount * coordBytes;
    if (used + added * coordBytes <= room) return;
    const bytes = Math.max(used + added * coordBytes, 2 * used, LEAST_BYTES);
    this.coords = this.moved(this.coords, used, room, bytes);
    this.coordRoom = bytes;
  }

  describe(record: PathRecord): void {
    record.datatype = this.datatype;
    record.hasDoubles = Number(this.coordBytes === 8);
    record.scale = this.scale;
    record.bias = this.bias;
    record.segments = this.segments;
    record.segmentCount = this.segmentCount;
    record.coords = this.coords;
    record.coordCount = this.coordCount;
  }

  /** Takes on what the WebAssembly has added to the record that described it. */
  accept(record: PathRecord): void {
    this.segmentCount = record.segmentCount;
    this.coordCount = record.coordCount;
    this.edited = true;
  }

  protected allocate(bytes: number): number {
    return this.heap.allocate(bytes);
  }

  private moved(from: number, usedBytes: number, oldBytes: number, newBytes: number): number {
    const to = this.allocate(newBytes);
    if (usedBytes > 0) this.heap.memory.u8.copyWithin(to, from, from + usedBytes);
    if (oldBytes > 0) this.heap.free(from, oldBytes);
    return to;
  }
}
