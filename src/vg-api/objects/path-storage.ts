// A path's segments and coordinates, and the checks on those that a caller supplies.

import { finiteFloat } from '../../geometry/float32.js';
import type { PathData } from '../../geometry/path-data.js';
import { requireArray } from '../arguments.js';
import { type Enum, nameOf, VG } from '../constants.js';
import { illegalArgument, type Refusal } from '../errors.js';

export type PathDatatype = Enum<'VGPathDatatype'>;

/** The bytes of a coordinate, by datatype. */
export const COORD_BYTES: readonly number[] = [1, 2, 4, 4];

/** By segment type: close, move, line, horizontal, vertical, quad, cubic, smooth quad, smooth cubic and four arcs. */
const COORDS_PER_SEGMENT = [0, 2, 2, 1, 1, 4, 6, 2, 4, 5, 5, 5, 5];
const LAST_COMMAND = VG.LCWARC_TO_REL;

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
export class PathStorage implements PathData {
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
    const coordsAdded = countCoords(pathSegments, 0, added);
    this.writeCoords(this.coordCount, pathData, coordsAdded);
    const { segments, segmentCount } = this;
    for (let i = 0; i < added; i++) segments[segmentCount + i] = pathSegments[i] | 0;
    this.segmentCount += added;
    this.coordCount += coordsAdded;
  }

  /** Stores `count` of the caller's coordinates from `start` on, or none if it refuses. */
  writeCoords(start: number, pathData: ArrayLike<number>, count: number): void {
    requireArray('pathData', pathData, count);
    const { coords } = this;
    if (this.datatype === VG.PATH_DATATYPE_F) {
      for (let i = 0; i < count; i++) coords[start + i] = finiteFloat(pathData[i]);
    } else {
      requireIntegers(this.datatype, pathData, count);
      for (let i = 0; i < count; i++) coords[start + i] = pathData[i];
    }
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

function notACommand(command: number, index: number): Refusal {
  return illegalArgument('pathSegments', `must hold segment commands, but element ${index} is ${command}`);
}
