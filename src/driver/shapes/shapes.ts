// Paths to shapes in device memory. A tessellation is cached with its path, for one stroke style and one bucket of scales.
import { Box } from '../../geometry/box.js';
import { Matrix } from '../../geometry/matrix.js';
import { findHull } from '../../geometry/operations.js';
import { Polygons } from '../../geometry/polygons.js';
import { StrokeStyle } from '../../geometry/stroke-style.js';
import { tessellateFill, tessellateStroke } from '../../geometry/tessellator.js';
import { type CacheMemory, NEVER_CACHED } from '../memory/cache-memory.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { DrawState } from '../draw-state.js';
import { clipToGuardBand, viewThrough } from './guard-band.js';
import type { Path } from './path.js';
import type { Placement } from '../batches/placement.js';
import { ShapeHeader } from '../generated/layouts.js';
import { Zone } from '../shared/recording.js';
import { recorder } from '../recorder.js';
import type { Rect } from '../renderer.js';
import { LatestBucket, toleranceOf } from './scale-bucket.js';
import { Shape } from './shape.js';
import { onDevice } from '../surface.js';

/** A path keeps this many fills, and this many strokes. */
const SHAPES_PER_LIST = 6;
const UNIT_BOX = new Box().set(0, 0, 1, 1);
const UNIT_SQUARE = [0, 0, 1, 0, 1, 1, 0, 1];

export class CachedShape extends Shape {
  next: CachedShape | undefined = undefined;

  constructor(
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

function sameStroke(a: StrokeStyle | undefined, b: StrokeStyle): boolean {
  if (a === undefined) return false;
  return (
    a.width === b.width && a.cap === b.cap && a.join === b.join && a.miterLimit === b.miterLimit && sameDashes(a, b)
  );
}

function find(first: CachedShape | undefined, bucket: number, stroke: StrokeStyle | undefined): Shape | undefined {
  for (let shape = first; shape !== undefined; shape = shape.next) {
    if (shape.bucket === bucket && (stroke === undefined || sameStroke(shape.stroke, stroke))) return shape;
  }
  return undefined;
}

function tessellate({ data }: Path, stroke: StrokeStyle | undefined, bucket: number, view?: Box): Polygons {
  const tolerance = toleranceOf(bucket);
  return stroke ? tessellateStroke(data, stroke, tolerance, view) : tessellateFill(data, tolerance, view);
}

export class Shapes {
  private readonly calls = recorder();
  private readonly bucket = new LatestBucket();
  /** Shapes with equal strokes share one copy of the style. */
  private lastStroke: StrokeStyle | undefined;
  private square: { readonly generation: number; readonly shape: Shape } | undefined = undefined;

  constructor(
    private readonly queue: CommandQueue,
    private readonly cache: CacheMemory,
  ) {}

  /** The address of the path's shape at this scale, or 0 if that has not been made. */
  addressOf(state: DrawState, path: Path, stroke: StrokeStyle | undefined): number {
    if (path.generation !== this.cache.generation) return 0;
    const bucket = this.bucket.of(state);
    if (stroke !== undefined) return find(path.strokes, bucket, stroke)?.address ?? 0;
    if (path.fillBucket !== bucket) {
      path.fillAddress = find(path.fills, bucket, undefined)?.address ?? 0;
      path.fillBucket = bucket;
    }
    return path.fillAddress;
  }

  place(placement: Placement, state: DrawState, path: Path, stroke: StrokeStyle | undefined): Zone {
    if (!path.measured) findHull(path.data, path.bounds);
    path.measured = true;
    return placement.place(state, state.pathToSurface, path.bounds, stroke);
  }

  /** The shape of a path that has been placed. `release` it once it is drawn. */
  placed(placement: Placement, state: DrawState, path: Path, stroke: StrokeStyle | undefined): Shape {
    if (placement.zone === Zone.Far) return this.clipped(placement, state, path, stroke);
    if (path.generation !== this.cache.generation) this.startAfresh(path);
    const bucket = this.bucket.of(state);
    return find(stroke ? path.strokes : path.fills, bucket, stroke) ?? this.add(placement, path, stroke, bucket);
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
    placement.place(state, matrix, UNIT_BOX);
    if (this.square?.generation !== generation)
      this.square = { generation, shape: this.upload(placement, new Shape(), Polygons.through(UNIT_SQUARE)) };
    return this.square.shape;
  }

  /** In surface space, and for one draw. */
  private clipped(placement: Placement, state: DrawState, path: Path, stroke: StrokeStyle | undefined): Shape {
    const matrix = state.pathToSurface;
    const surface = onDevice(state.surface);
    const polygons = tessellate(path, stroke, this.bucket.of(state), viewThrough(matrix, surface));
    placement.dropMatrix();
    return this.upload(placement, new Shape(), clipToGuardBand(polygons, matrix, surface));
  }

  /** The shape takes the placement's extent. */
  upload<S extends Shape>(placement: Placement, shape: S, polygons: Polygons): S {
    shape.edgeCount = polygons.edgeCount;
    const address = (shape.address = this.cache.system.allocate(shape.bytes) | 0);
    const { travelX, travelY } = polygons.pack(address + ShapeHeader.BYTES);
    this.calls.describeShape(address, placement.address, shape.edgeCount, travelX, travelY);
    return shape;
  }

  /** Frees it once the draws that are recorded so far are done. */
  discard(shape: Shape): void {
    this.queue.memory.freeLater(this.cache.system, shape.address >>> 0, shape.bytes);
  }

  forget(path: Path): void {
    if (path.generation === this.cache.generation) {
      this.discardFrom(path.fills);
      this.discardFrom(path.strokes);
    }
    path.generation = NEVER_CACHED;
    path.measured = false;
  }

  private startAfresh(path: Path): void {
    path.generation = this.cache.generation;
    path.fills = path.strokes = undefined;
    path.fillAddress = 0;
  }

  private discardFrom(first: CachedShape | undefined): void {
    for (let shape = first; shape; shape = shape.next) this.discard(shape);
  }

  /** In path space. */
  private add(placement: Placement, path: Path, stroke: StrokeStyle | undefined, bucket: number): Shape {
    if (stroke && !sameStroke(this.lastStroke, stroke)) this.lastStroke = Object.assign(new StrokeStyle(), stroke);
    const shape = new CachedShape(bucket, stroke && this.lastStroke);
    this.upload(placement, shape, tessellate(path, stroke, bucket));
    if (stroke) {
      shape.next = path.strokes;
      path.strokes = shape;
    } else {
      shape.next = path.fills;
      path.fills = shape;
      path.fillBucket = bucket;
      path.fillAddress = shape.address;
    }

    let last = shape;
    for (let kept = 1; last.next && kept < SHAPES_PER_LIST; kept++) last = last.next;
    this.discardFrom(last.next);
    last.next = undefined;
    return shape;
  }
}
