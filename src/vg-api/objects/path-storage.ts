// A path's segments and coordinates, and the checks on those that a caller supplies.

import { finiteFloat } from '../../geometry/float32.js';
import { COORDS_PER_SEGMENT, type PathData, type PathSink } from '../../geometry/path-data.js';
import { requireArray, requirePositive, toInt } from '../arguments.js';
import { type Enum, nameOf, VG } from '../constants.js';
import { illegalArgument, Refusal } from '../errors.js';
import { MAX_PATH_SEGMENTS } from '../parameters/limits.js';

export type PathDatatype = Enum<'VGPathDatatype'>;

/** The bytes of a coordinate, by datatype. */
export const COORD_BYTES: readonly number[] = [1, 2, 4, 4];

const FLOAT = VG.PATH_DATATYPE_F;
const LAST_COMMAND = VG.LCWARC_TO_REL;

/** The segments from `start` up to `end`. */
export interface SegmentRange {
  readonly start: number;
  readonly end: number;
}

/** The coordinates that the segments from `start` up to `end` take. Refuses what is not a command. */
export function countCoords(segments: ArrayLike<number>, start: number, end: number): number {
  let count = 0;
  for (let i = start; i < end; i++) {
    const command = segments[i];
    if ((command & 0x1f) !== command || command > LAST_COMMAND) throw notACommand(command, i);
    count += COORDS_PER_SEGMENT[command >> 1];
  }
  return count;
}

/** Plain arrays are far cheaper to make than typed ones, and doubles hold every datatype exactly. */
export class PathStorage implements PathData, PathSink {
  datatype: PathDatatype = VG.PATH_DATATYPE_F;
  scale = 1;
  bias = 0;
  readonly segments: number[] = [0];
  segmentCount = 0;
  /** Starting with a fraction gives every path the engine's array of doubles, so that readers stay monomorphic. */
  readonly coords: number[] = [0.5];
  coordCount = 0;

  clear(): void {
    this.segmentCount = this.coordCount = 0;
  }

  /** Appends all of `pathSegments`, or nothing if it refuses. Coordinates that no segment takes are ignored. */
  append(pathSegments: ArrayLike<number>, pathData: ArrayLike<number>): void {
    requireArray('pathSegments', pathSegments, 1);
    const added = pathSegments.length;
    this.requireRoom(added);
    const coordsAdded = countCoords(pathSegments, 0, added);
    this.writeCoords(this.coordCount, pathData, coordsAdded);
    const { segments, segmentCount } = this;
    for (let i = 0; i < added; i++) segments[segmentCount + i] = pathSegments[i] | 0;
    this.segmentCount += added;
    this.coordCount += coordsAdded;
  }

  /** An engine ends the process when its heap is full, and a path that is added to itself gets there in 30 calls. */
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

  modify({ start, end }: SegmentRange, pathData: ArrayLike<number>): void {
    this.writeCoords(countCoords(this.segments, 0, start), pathData, countCoords(this.segments, start, end));
  }

  /** `source` may be this path. */
  appendPath({ segments, segmentCount, coords, coordCount, datatype, scale, bias }: PathStorage): void {
    this.requireRoom(segmentCount);
    for (let i = 0; i < segmentCount; i++) this.addCommand(segments[i]);
    if (datatype === this.datatype && scale === this.scale && bias === this.bias) {
      const { coords: own, coordCount: start } = this;
      for (let i = 0; i < coordCount; i++) own[start + i] = coords[i];
      this.coordCount += coordCount;
    } else {
      for (let i = 0; i < coordCount; i++) this.addValue(coords[i] * scale + bias);
    }
  }

  addCommand(command: number): void {
    this.segments[this.segmentCount++] = command;
  }

  addValue(value: number): void {
    this.coords[this.coordCount++] = this.toCoord(value);
  }

  /** The coordinate of this path's datatype that stands most nearly for a value in user units. */
  toCoord(value: number): number {
    const coord = (value - this.bias) / this.scale;
    return this.datatype === FLOAT ? finiteFloat(coord) : nearestInteger(this.datatype, coord);
  }

  /** Stores `count` of the caller's coordinates from `start` on, or none if it refuses. */
  private writeCoords(start: number, pathData: ArrayLike<number>, count: number): void {
    requireArray('pathData', pathData, count);
    const { coords } = this;
    if (this.datatype === FLOAT) {
      for (let i = 0; i < count; i++) coords[start + i] = finiteFloat(pathData[i]);
    } else {
      requireIntegers(this.datatype, pathData, count);
      for (let i = 0; i < count; i++) coords[start + i] = pathData[i];
    }
  }
}

function nearestInteger(datatype: PathDatatype, coord: number): number {
  const most = 0x7fffffff >> (32 - 8 * COORD_BYTES[datatype]);
  return Math.min(Math.max(Math.round(coord), -most - 1), most) | 0;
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
