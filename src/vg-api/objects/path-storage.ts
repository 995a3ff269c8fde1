// A path's segments and coordinates, and the checks on those that a caller supplies.

import { withRoom } from '../../driver/memory/out-of-memory.js';
import { geometryModule } from '../../geometry/module.js';
import { COORDS_PER_SEGMENT } from '../../geometry/path-data.js';
import { StoredPath } from '../../geometry/stored-path.js';
import { requireArray, requirePositive, toInt } from '../arguments.js';
import { type Enum, nameOf, VG } from '../constants.js';
import { illegalArgument, Refusal } from '../errors.js';
import { MAX_PATH_SEGMENTS } from '../parameters/limits.js';

export type PathDatatype = Enum<'VGPathDatatype'>;

/** The bytes of a coordinate, by datatype. */
export const COORD_BYTES: readonly number[] = [1, 2, 4, 4];

const FLOAT = VG.PATH_DATATYPE_F;
const LAST_COMMAND = VG.LCWARC_TO_REL;
/** Fewer coordinates than this are copied sooner by a loop than by a call. */
const LEAST_BULK_COPY = 24;

/** The segments from `start` up to `end`. */
export interface SegmentRange {
  readonly start: number;
  readonly end: number;
}

/** Refuses what is not a command. */
function coordsOf(command: number, index: number): number {
  if ((command & 0x1f) !== command || command > LAST_COMMAND) throw notACommand(command, index);
  return COORDS_PER_SEGMENT[command >> 1];
}

/** The coordinates that the segments from `start` up to `end` take. */
export function countCoords(segments: ArrayLike<number>, start: number, end: number): number {
  let count = 0;
  for (let i = start; i < end; i++) count += coordsOf(segments[i], i);
  return count;
}

export class PathStorage extends StoredPath {
  declare datatype: PathDatatype;

  /** Appends all of `pathSegments`, or nothing if it refuses. Coordinates that no segment takes are ignored. */
  append(pathSegments: ArrayLike<number>, pathData: ArrayLike<number>): void {
    requireArray('pathSegments', pathSegments, 1);
    const added = pathSegments.length;
    this.requireRoom(added);
    this.reserveSegments(added);
    const { u8 } = this.heap.memory;
    let coordsAdded = 0;
    for (let i = 0, end = this.segments + this.segmentCount; i < added; i++) {
      const command = pathSegments[i];
      coordsAdded += coordsOf(command, i);
      u8[end + i] = command;
    }
    requireArray('pathData', pathData, coordsAdded);
    this.reserveCoords(coordsAdded);
    this.writeCoords(this.coordCount, pathData, coordsAdded);
    this.segmentCount += added;
    this.coordCount += coordsAdded;
  }

  /** A path that is added to itself would fill any memory in 30 calls. */
  requireRoom(addedSegments: number): void {
    if (this.segmentCount + addedSegments > MAX_PATH_SEGMENTS) throw tooManySegments();
  }

  /** Refuses a range that is empty, or not all in the path. */
  range(startArgument: string, startSegment: number, numSegments: number): SegmentRange {
    const { segmentCount } = this;
    const start = toInt(startSegment);
    if (start < 0 || start >= segmentCount) {
      throw illegalArgument(
        startArgument,
        `must be the index of one of the path's ${segmentCount} segments, not ${start}`,
      );
    }
    const end = start + requirePositive('numSegments', numSegments);
    if (end > segmentCount)
      throw illegalArgument('numSegments', `must be at most ${segmentCount - start}, not ${numSegments}`);
    return { start, end };
  }

  coordsIn({ start, end }: SegmentRange): number {
    return countCoords(this.heap.memory.u8, this.segments + start, this.segments + end);
  }

  modify(range: SegmentRange, pathData: ArrayLike<number>): void {
    const count = this.coordsIn(range);
    requireArray('pathData', pathData, count);
    this.writeCoords(this.coordsIn({ start: 0, end: range.start }), pathData, count);
  }

  protected override allocate(bytes: number): number {
    return withRoom(() => super.allocate(bytes));
  }

  /** Stores `count` of the caller's coordinates from `start` on, or none if it refuses. */
  private writeCoords(start: number, pathData: ArrayLike<number>, count: number): void {
    const { f32, f64 } = this.heap.memory;
    const address = this.coords + start * this.coordBytes;
    if (this.datatype !== FLOAT) requireIntegers(this.datatype, pathData, count);
    if (this.coordBytes === 8) {
      for (let i = 0, first = address >>> 3; i < count; i++) f64[first + i] = pathData[i];
    } else if (count === pathData.length && count >= LEAST_BULK_COPY) {
      f32.set(pathData, address >>> 2);
    } else {
      for (let i = 0, first = address >>> 2; i < count; i++) f32[first + i] = pathData[i];
    }
    if (this.datatype === FLOAT) geometryModule().calls.saturateFloats(address, count);
    this.edited = true;
  }
}

function requireIntegers(datatype: PathDatatype, pathData: ArrayLike<number>, count: number): void {
  const unusedBits = 32 - 8 * COORD_BYTES[datatype];
  for (let i = 0; i < count; i++) {
    const value = pathData[i];
    if ((value << unusedBits) >> unusedBits !== value) {
      const rule = `must hold integers that fit ${nameOf('VGPathDatatype', datatype)}, but element ${i} is ${value}`;
      throw illegalArgument('pathData', rule);
    }
  }
}

function tooManySegments(): Refusal {
  return new Refusal(VG.OUT_OF_MEMORY_ERROR, 'dstPath', `can hold at most ${MAX_PATH_SEGMENTS} segments`);
}

function notACommand(command: number, index: number): Refusal {
  return illegalArgument('pathSegments', `must hold segment commands, but element ${index} is ${command}`);
}
