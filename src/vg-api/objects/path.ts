// The object behind a VGPath.

import { NEVER_CACHED } from '../../driver/memory/cache-memory.js';
import { withRoom } from '../../driver/memory/out-of-memory.js';
import type { Path } from '../../driver/shapes/path.js';
import { type CachedShape, NO_RECORD } from '../../driver/shapes/shape.js';
import { Box } from '../../geometry/box.js';
import { finiteFloat } from '../../geometry/float32.js';
import { Measure } from '../../geometry/measure.js';
import { nameOf, VG } from '../constants.js';
import { Refusal } from '../errors.js';
import type { HandleTable } from '../handles.js';
import { type ParameterAccess, Parameters } from '../parameters/parameters.js';
import { type ParameterSpecs, ParameterTable, readOnly } from '../parameters/table.js';
import type { ShareGroup } from '../share-group.js';
import { type PathDatatype, PathStorage } from './path-storage.js';
import { MOST_SPARES, SharedObject } from './shared-object.js';

/** A destroyed path with more memory than this gives it back, rather than keep it for the next. */
const MOST_SPARE_BYTES = 1 << 14;

const SPECS: ParameterSpecs<PathObject, 'VGPathParamType'> = {
  PATH_FORMAT: readOnly('int', () => VG.PATH_FORMAT_STANDARD),
  PATH_DATATYPE: readOnly('int', ({ data }) => data.datatype),
  PATH_SCALE: readOnly('float', (path) => path.givenScale),
  PATH_BIAS: readOnly('float', (path) => path.givenBias),
  PATH_NUM_SEGMENTS: readOnly('int', ({ data }) => data.segmentCount),
  PATH_NUM_COORDS: readOnly('int', ({ data }) => data.coordCount),
};
const PATH_PARAMETERS = new ParameterTable('VGPathParamType', SPECS);

export class PathObject extends SharedObject implements Path {
  static readonly kind = 'path';

  // The driver's. They are not an object of their own, which would cost each draw a cache miss.
  generation = NEVER_CACHED;
  fillRecord = NO_RECORD;
  fills: CachedShape | undefined = undefined;
  strokes: CachedShape | undefined = undefined;
  readonly bounds = new Box();
  measured = false;

  /** Call `changed` after editing it. */
  readonly data: PathStorage;
  capabilities = 0;
  givenScale = 1;
  givenBias = 0;
  private lengths: Measure | undefined = undefined;

  /** Use `create`, which reuses the storage of destroyed paths. */
  constructor(private readonly group: ShareGroup) {
    super();
    this.data = new PathStorage(group.pathMemory);
  }

  static create(group: ShareGroup, datatype: PathDatatype, scale: number, bias: number): PathObject {
    const path = group.sparePaths.pop() ?? new PathObject(group);
    path.holders = 1;
    path.givenScale = scale;
    path.givenBias = bias;
    path.data.datatype = datatype;
    path.data.scale = finiteFloat(scale);
    path.data.bias = finiteFloat(bias);
    return path;
  }

  /** All are read-only, so there is nothing to keep between calls. */
  get parameters(): ParameterAccess {
    return new Parameters<PathObject>(PATH_PARAMETERS, this);
  }

  requireCapability(capability: number, argument: string): void {
    if ((this.capabilities & capability) === 0) throw lacksCapability(capability, argument);
  }

  measure(): Measure {
    return (this.lengths ??= withRoom(() => new Measure(this.data)));
  }

  changed(): void {
    this.lengths = undefined;
    this.group.renderer.forgetPath(this);
  }

  clear(): void {
    this.data.clear();
    this.changed();
  }

  protected dispose(): void {
    this.clear();
    const { sparePaths } = this.group;
    const isSpare = sparePaths.length < MOST_SPARES;
    if (!isSpare || this.data.heldBytes > MOST_SPARE_BYTES) this.data.free();
    if (isSpare) sparePaths.push(this);
  }
}

/** The path that `handle` names, if it has a capability. */
export function capablePath(objects: HandleTable, handle: number, argument: string, capability: number): PathObject {
  const path = objects.get(PathObject, handle, argument);
  path.requireCapability(capability, argument);
  return path;
}

function lacksCapability(capability: number, argument: string): Refusal {
  return new Refusal(VG.PATH_CAPABILITY_ERROR, argument, `must have ${nameOf('VGPathCapabilities', capability)}`);
}
