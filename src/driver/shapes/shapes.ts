// Paths to shapes in device memory. A tessellation is cached with its path, for one stroke style and one bucket of scales.
import { Box } from '../../geometry/box.js';
import { Matrix } from '../../geometry/matrix.js';
import { findHull } from '../../geometry/operations.js';
import { Polygons } from '../../geometry/polygons.js';
import { StrokeStyle } from '../../geometry/stroke-style.js';
import { tessellateFill, tessellateStroke } from '../../geometry/tessellator.js';
import type { CacheMemory } from '../memory/cache-memory.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { DrawState } from '../draw-state.js';
import { clipToGuardBand, viewThrough } from './guard-band.js';
import type { Path } from './path.js';
import { type Placement, Zone } from '../batches/placement.js';
import type { Rect } from '../renderer.js';
import { LatestBucket, toleranceOf } from './scale-bucket.js';
import { Shape } from './shape.js';
import { onDevice } from '../surface.js';

const SHAPES_PER_PATH = 8;
const IDENTITY = new Matrix();
const UNIT_BOX = new Box().set(0, 0, 1, 1);
const UNIT_SQUARE = [0, 0, 1, 0, 1, 1, 0, 1];

export class CachedShape extends Shape {
  next: CachedShape | undefined = undefined;

  constructor(
    readonly generation: number,
    readonly bucket: number,
    /** Undefined for a fill. */
    readonly stroke: StrokeStyle | undefined,
  ) {
    super();
  }
}

function sameDashes(a: StrokeStyle, b: StrokeStyle): boolean {
  const { dashes } = a;
  if (dashes.length !== b.dashes.length) return false;
  for (let i = 0; i < dashes.length; i++) if (dashes[i] !== b.dashes[i]) return false;
  return dashes.length === 0 || (a.dashPhase === b.dashPhase && a.dashPhaseReset === b.dashPhaseReset);
}

function sameStroke(a: StrokeStyle | undefined, b: StrokeStyle | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  return (
    a.width === b.width && a.cap === b.cap && a.join === b.join && a.miterLimit === b.miterLimit && sameDashes(a, b)
  );
}

function tessellate({ data }: Path, stroke: StrokeStyle | undefined, bucket: number, view?: Box): Polygons {
  const tolerance = toleranceOf(bucket);
  return stroke ? tessellateStroke(data, stroke, tolerance, view) : tessellateFill(data, tolerance, view);
}

export class Shapes {
  private readonly bucket = new LatestBucket();
  /** Shapes with equal strokes share one copy of the style. */
  private lastStroke: StrokeStyle | undefined;
  private square: CachedShape | undefined = undefined;

  constructor(
    private readonly queue: CommandQueue,
    private readonly cache: CacheMemory,
  ) {}

  place(placement: Placement, state: DrawState, path: Path, stroke: StrokeStyle | undefined): Zone {
    if (path.shapes === undefined && !path.measured) {
      findHull(path.data, path.bounds);
      path.measured = true;
    }
    return placement.place(state, state.pathToSurface, path.bounds, stroke);
  }

  /** The shape of a path that has been placed. `release` it once it is drawn. */
  placed(placement: Placement, state: DrawState, path: Path, stroke: StrokeStyle | undefined): Shape {
    if (placement.zone === Zone.Near) return this.cached(state, path, stroke);
    placement.matrix = IDENTITY;
    return this.clipped(state, path, stroke);
  }

  release(placement: Placement, shape: Shape): void {
    if (placement.zone === Zone.Far) this.discard(shape);
  }

  /** Places a rectangle of the region, and returns its shape. Every plotter is exact on the edges of pixels. */
  rectangle(placement: Placement, state: DrawState, { x, y, width, height }: Rect): Shape {
    const { generation } = this.cache;
    const matrix = new Matrix();
    matrix.sx = width;
    matrix.sy = height;
    matrix.tx = x;
    matrix.ty = y;
    placement.place(state, matrix, UNIT_BOX, undefined);
    if (this.square?.generation !== generation)
      this.square = this.upload(new CachedShape(generation, 0, undefined), Polygons.through(UNIT_SQUARE));
    return this.square;
  }

  /** In path space. */
  private cached(state: DrawState, path: Path, stroke: StrokeStyle | undefined): Shape {
    const bucket = this.bucket.of(state);
    if (path.shapes !== undefined && path.shapes.generation !== this.cache.generation) path.shapes = undefined;
    for (let shape = path.shapes; shape !== undefined; shape = shape.next) {
      if (shape.bucket === bucket && sameStroke(shape.stroke, stroke)) return shape;
    }
    return this.add(path, stroke, bucket);
  }

  /** In surface space, and for one draw. */
  private clipped(state: DrawState, path: Path, stroke: StrokeStyle | undefined): Shape {
    const matrix = state.pathToSurface;
    const surface = onDevice(state.surface);
    const polygons = tessellate(path, stroke, this.bucket.of(state), viewThrough(matrix, surface));
    return this.upload(new Shape(), clipToGuardBand(polygons, matrix, surface));
  }

  upload<S extends Shape>(shape: S, polygons: Polygons): S {
    shape.edgeCount = polygons.edgeCount;
    shape.address = this.cache.system.allocate(shape.bytes);
    const { travelX, travelY } = polygons.pack(shape.address);
    shape.travelX = travelX;
    shape.travelY = travelY;
    return shape;
  }

  /** Frees it once the draws that are recorded so far are done. */
  discard(shape: Shape): void {
    this.queue.memory.freeLater(this.cache.system, shape.address, shape.bytes);
  }

  forget(path: Path): void {
    if (path.shapes?.generation === this.cache.generation) this.discardFrom(path.shapes);
    path.shapes = undefined;
    path.measured = false;
  }

  private discardFrom(first: CachedShape | undefined): void {
    for (let shape = first; shape; shape = shape.next) this.discard(shape);
  }

  private add(path: Path, stroke: StrokeStyle | undefined, bucket: number): Shape {
    if (stroke && !sameStroke(this.lastStroke, stroke)) this.lastStroke = Object.assign(new StrokeStyle(), stroke);
    const shape = new CachedShape(this.cache.generation, bucket, stroke && this.lastStroke);
    this.upload(shape, tessellate(path, stroke, bucket));
    shape.next = path.shapes;
    path.shapes = shape;

    let last = shape;
    for (let kept = 1; last.next && kept < SHAPES_PER_PATH; kept++) last = last.next;
    this.discardFrom(last.next);
    last.next = undefined;
    return shape;
  }
}
