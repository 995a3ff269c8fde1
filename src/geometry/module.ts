// The WebAssembly that `assembly` compiles to, and the records through which the host talks to it. It runs on the calling
// thread, in the host's part of the process's memory. It has one of everything, so a result lasts until the next call.
import { Heap } from '../gpgpu-sim/heap.js';
import { loadHostModule } from '../gpgpu-sim/host-module.js';
import { HOST_END, LMB_END, processMemory } from '../gpgpu-sim/memory.js';
import type { Box } from './box.js';
import { BINARY_BASE64, type Exports } from './generated/binary.js';
import { BoxRecord, MatrixRecord, PathRecord, StrokeRecord } from './generated/layouts.js';
import type { Matrix } from './matrix.js';
import type { PathData } from './path-data.js';
import { Datatype } from './shared/segments.js';
import { StoredPath } from './stored-path.js';
import { TooComplex } from './too-complex.js';

export type AnyPath = StoredPath | PathData;

function load(overflow: Heap): Exports {
  return loadHostModule(BINARY_BASE64, {
    allocate: (bytes: number): number => overflow.allocate(bytes),
    refuse: (): never => {
      throw new TooComplex();
    },
  }) as Exports;
}

export class GeometryModule {
  readonly memory = processMemory();
  /** For paths that outgrow the scratch space. It is given back when the next path is read. */
  private readonly overflow = new Heap('System memory', this.memory, this.memory.system);
  readonly calls = load(this.overflow);

  readonly source = new PathRecord(this.memory, this.calls.SOURCE.value);
  readonly target = new PathRecord(this.memory, this.calls.TARGET.value);
  readonly style = new StrokeRecord(this.memory, this.calls.STYLE.value);
  readonly hull = new BoxRecord(this.memory, this.calls.HULL.value);
  /** The index, among the doubles of memory, of the four points of the piece in hand. */
  readonly piece = this.calls.PIECE.value >>> 3;
  private readonly view = new BoxRecord(this.memory, this.calls.VIEW.value);
  private readonly matrix = new MatrixRecord(this.memory, this.calls.MATRIX.value);
  private outlined: StoredPath | undefined = undefined;

  constructor() {
    this.resetScratch();
  }

  /** Makes the outline that of a path. A new path is measured, and then filled or stroked or both: one reading serves. */
  readOutline(path: AnyPath): void {
    if (path === this.outlined && !path.edited) return;
    this.trim();
    this.readOutlineKeepingScratch(path);
  }

  /** For the second of two paths, while what was made of the first is still needed. */
  readOutlineKeepingScratch(path: AnyPath): void {
    this.outlined = undefined;
    if (path instanceof StoredPath) {
      path.describe(this.source);
      this.calls.readOutline();
      this.outlined = path;
      path.edited = false;
    } else {
      this.stage(path);
      this.calls.readOutline();
    }
  }

  setView({ minX, minY, maxX, maxY }: Box): void {
    const { view } = this;
    view.minX = minX;
    view.minY = minY;
    view.maxX = maxX;
    view.maxY = maxY;
  }

  setMatrix({ sx, shy, shx, sy, tx, ty }: Matrix): void {
    const { matrix } = this;
    matrix.sx = sx;
    matrix.shy = shy;
    matrix.shx = shx;
    matrix.sy = sy;
    matrix.tx = tx;
    matrix.ty = ty;
  }

  /** Gives back the system memory that a large path took. Every result is lost. */
  trim(): void {
    if (this.overflow.usedBytes > 0) this.resetScratch();
  }

  private resetScratch(): void {
    this.outlined = undefined;
    this.calls.resetScratch(LMB_END, HOST_END - LMB_END);
    this.overflow.release();
  }

  private stage({ segments, coords }: PathData): void {
    const { source, memory } = this;
    source.coords = this.calls.stage(8 * coords.length + segments.length);
    source.segments = source.coords + 8 * coords.length;
    source.coordCount = coords.length;
    source.segmentCount = segments.length;
    source.datatype = Datatype.Double;
    source.hasDoubles = 1;
    source.scale = 1;
    source.bias = 0;
    memory.f64.set(coords, source.coords >>> 3);
    memory.u8.set(segments, source.segments);
  }
}

let loaded: GeometryModule | undefined;

/** Compiled and loaded on first use. */
export function geometryModule(): GeometryModule {
  return (loaded ??= new GeometryModule());
}

export function trimScratch(): void {
  loaded?.trim();
}
