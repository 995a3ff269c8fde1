// The object behind a VGPath.

import { withRoom } from '../../driver/memory/out-of-memory.js';
import { Path } from '../../driver/shapes/path.js';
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

export class PathObject extends SharedObject {
  static readonly kind = 'path';

  /** Call `changed` after editing it. */
  readonly data: PathStorage;
  readonly drawable: Path;
  capabilities = 0;
  givenScale = 1;
  givenBias = 0;
  private measured: Measure | undefined = undefined;

  /** Use `create`, which reuses the storage of destroyed paths. */
  constructor(private readonly group: ShareGroup) {
    super();
    this.data = new PathStorage(group.pathMemory);
    this.drawable = new Path(this.data);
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
    return (this.measured ??= withRoom(() => new Measure(this.data)));
  }

  changed(): void {
    this.measured = undefined;
    this.group.renderer.forgetPath(this.drawable);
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
