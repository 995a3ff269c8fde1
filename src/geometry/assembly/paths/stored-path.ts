// Reading and writing a path's coordinates in user units, whatever its datatype, scale and bias.
import { Datatype } from '../../shared/segments';
import { PathRecord } from '../layouts/records';
import { along, both, clamped, loadFloats, minus, plus, Point, storeFloats, xOf } from '../points';

/**
 * The methods take addresses within the coordinates. Their `plain` is a literal: true promises that `isPlain` is,
 * and compiles to a bare load or store. What is stored in that way still needs `saturateFloats`.
 */
@unmanaged
export class StoredPath extends PathRecord {
  get isPlain(): bool {
    return this.datatype == Datatype.Float && this.scale == 1 && this.bias == 0;
  }

  coordBytes(plain: bool): usize {
    return this.isWide(plain) ? 8 : 4;
  }

  /** The address after the last coordinate. */
  get coordsEnd(): usize {
    return this.coords + this.coordCount * this.coordBytes(false);
  }

  set coordsEnd(end: usize) {
    this.coordCount = <u32>((end - this.coords) / this.coordBytes(false));
  }

  readPair(at: usize, plain: bool): Point {
    const pair = this.isWide(plain) ? v128.load(at) : loadFloats(at);
    return plain ? pair : along(both(this.bias), pair, this.scale);
  }

  /** It reads the bytes after the coordinate too, which memory always has. */
  read(at: usize, plain: bool): f64 {
    return xOf(this.readPair(at, plain));
  }

  /** Returns the address after what it wrote, as `write` does. */
  writePair(at: usize, pair: Point, plain: bool): usize {
    const coords = plain ? pair : this.toCoords(pair);
    if (this.isWide(plain)) v128.store(at, coords);
    else storeFloats(at, coords);
    return at + 2 * this.coordBytes(plain);
  }

  write(at: usize, value: f64): usize {
    const coord = xOf(this.toCoords(both(value)));
    if (this.hasDoubles) store<f64>(at, coord);
    else store<f32>(at, <f32>coord);
    return at + this.coordBytes(false);
  }

  addCommand(command: u32): void {
    store<u8>(this.segments + this.segmentCount++, command);
  }

  /** The coordinates of the datatype's range that stand most nearly for two values. */
  toCoords(values: Point): Point {
    const quotients = f64x2.div(minus(values, both(this.bias)), both(this.scale));
    const coords = v128.and(quotients, f64x2.eq(quotients, quotients));
    if (this.datatype >= Datatype.Float) return clamped(coords, both(-f32.MAX_VALUE), both(f32.MAX_VALUE));
    const most = <f64>(i32.MAX_VALUE >> (32 - (8 << this.datatype)));
    return clamped(f64x2.floor(plus(coords, both(0.5))), both(-most - 1), both(most));
  }

  private isWide(plain: bool): bool {
    return !plain && this.hasDoubles;
  }
}

/** The path to read. */
export const source = changetype<StoredPath>(memory.data(offsetof<StoredPath>(), 16));
/** The path to add to. The host has made room in it. */
export const target = changetype<StoredPath>(memory.data(offsetof<StoredPath>(), 16));

/** The target's coordinate for a value in user units. */
export function toCoord(value: f64): f64 {
  return xOf(target.toCoords(both(value)));
}

/** Adds the source's segments to the target. */
export function appendSource(): void {
  memory.copy(target.segments + target.segmentCount, source.segments, source.segmentCount);
  const end = source.coordsEnd;
  let out = target.coordsEnd;
  if (source.datatype == target.datatype && source.scale == target.scale && source.bias == target.bias) {
    memory.copy(out, source.coords, end - source.coords);
  } else {
    for (let at = source.coords; at < end; at += source.coordBytes(false))
      out = target.write(out, source.read(at, false));
  }
  target.segmentCount += source.segmentCount;
  target.coordCount += source.coordCount;
}

/** Makes floats finite: NaN becomes 0, as OpenVG allows. */
export function saturateFloats(floats: usize, count: u32): void {
  const end = floats + 4 * count;
  let at = floats;
  // A finite float less itself is zero. That finds the rare call with anything to change, four floats at a time.
  let differences = f32x4.splat(0);
  for (; at + 16 <= end; at += 16) {
    const four = v128.load(at);
    differences = v128.or(differences, f32x4.sub(four, four));
  }
  for (at = v128.any_true(differences) ? floats : at; at < end; at += 4) {
    const value = load<f32>(at);
    if (!isFinite(value)) store<f32>(at, isNaN(value) ? 0 : copysign(f32.MAX_VALUE, value));
  }
}
