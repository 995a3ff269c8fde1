// Paths to shapes in device memory. A tessellation is cached with its path, for one stroke style and one bucket of scales.
import { Box } from '../../geometry/box.js';
import { Matrix } from '../../geometry/matrix.js';
import { findHull } from '../../geometry/operations.js';
import { Polygons } from '../../geometry/polygons.js';
import { strokeReach, StrokeStyle } from '../../geometry/stroke-style.js';
import { tessellateFill, tessellateStroke } from '../../geometry/tessellator.js';
import { type CacheMemory, NEVER_CACHED } from '../memory/cache-memory.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { DrawState } from '../draw-state.js';
import { clipToGuardBand, viewThrough } from './guard-band.js';
import type { Path } from './path.js';
import { IDENTITY, type Placement } from '../batches/placement.js';
import { Zone } from '../shared/zones.js';
import { recorder } from '../recorder.js';
import type { Rect } from '../renderer.js';
import { LatestBucket, toleranceOf } from './scale-bucket.js';
import { CachedShape, Shape } from './shape.js';
import { onDevice } from '../surface.js';

/** A path keeps this many fills, and this many strokes. */
const SHAPES_PER_LIST = 6;
const UNIT_BOX = new Box().set(0, 0, 1, 1);
const UNIT_SQUARE = [0, 0, 1, 0, 1, 1, 0, 1];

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

function suits(shape: CachedShape, bucket: number, stroke: StrokeStyle | undefined): boolean {
  return shape.bucket === bucket && (stroke === undefined || sameStroke(shape.stroke, stroke));
}

/** Takes the shape that suits out of a list, unless it is the first. */
function takeLater(first: CachedShape, bucket: number, stroke: StrokeStyle | undefined): CachedShape | undefined {
  for (let before = first, shape = first.next; shape !== undefined; before = shape, shape = shape.next) {
    if (!suits(shape, bucket, stroke)) continue;
    before.next = shape.next;
    return shape;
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

  /** The shape that the path was last drawn with, if that suits this scale. */
  latest(state: DrawState, path: Path, stroke: StrokeStyle | undefined): CachedShape | undefined {
    if (path.generation !== this.cache.generation) return undefined;
    const shape = stroke === undefined ? path.fills : path.strokes;
    return shape !== undefined && suits(shape, this.bucket.of(state), stroke) ? shape : undefined;
  }

  place(placement: Placement, state: DrawState, path: Path, stroke: StrokeStyle | undefined): Zone {
    if (!path.measured) findHull(path.data, path.bounds);
    path.measured = true;
    return placement.place(state, state.pathToSurface, path.bounds, stroke);
  }

  /** The shape of a path that has been placed. `release` it once it is drawn. */
  placed(placement: Placement, state: DrawState, path: Path, stroke: StrokeStyle | undefined): Shape {
    if (placement.zone === Zone.Far) return this.clipped(placement, state, path, stroke);
    return this.latest(state, path, stroke) ?? this.makeLatest(state, path, stroke);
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
      this.square = { generation, shape: this.upload(new Shape(), Polygons.through(UNIT_SQUARE)) };
    return this.square.shape;
  }

  /** In surface space, and for one draw. */
  private clipped(placement: Placement, state: DrawState, path: Path, stroke: StrokeStyle | undefined): Shape {
    const matrix = state.pathToSurface;
    const surface = onDevice(state.surface);
    const polygons = tessellate(path, stroke, this.bucket.of(state), viewThrough(matrix, surface));
    placement.matrix = IDENTITY;
    return this.upload(new Shape(), clipToGuardBand(polygons, matrix, surface));
  }

  upload<S extends Shape>(shape: S, polygons: Polygons): S {
    shape.edgeCount = polygons.edgeCount;
    shape.address = this.cache.system.allocate(shape.bytes) | 0;
    ({ travelX: shape.travelX, travelY: shape.travelY } = polygons.pack(shape.points));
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
  }

  private discardFrom(first: CachedShape | undefined): void {
    for (let shape = first; shape; shape = shape.next) this.discard(shape);
  }

  private makeLatest(state: DrawState, path: Path, stroke: StrokeStyle | undefined): Shape {
    if (path.generation !== this.cache.generation) this.startAfresh(path);
    const bucket = this.bucket.of(state);
    const first = stroke ? path.strokes : path.fills;
    const shape = (first && takeLater(first, bucket, stroke)) ?? this.create(state, path, stroke, bucket);
    shape.next = first;
    if (stroke) path.strokes = shape;
    else path.fills = shape;

    let last = shape;
    for (let kept = 1; last.next && kept < SHAPES_PER_LIST; kept++) last = last.next;
    this.discardFrom(last.next);
    last.next = undefined;
    return shape;
  }

  /** In path space. */
  private create(state: DrawState, path: Path, stroke: StrokeStyle | undefined, bucket: number): CachedShape {
    if (stroke && !sameStroke(this.lastStroke, stroke)) this.lastStroke = Object.assign(new StrokeStyle(), stroke);
    const shape = this.upload(
      new CachedShape(bucket, state.toleranceKey, stroke && this.lastStroke),
      tessellate(path, stroke, bucket),
    );
    const { bounds } = path;
    const tolerance = toleranceOf(bucket);
    const margin = tolerance + (stroke ? strokeReach(stroke) : 0);
    this.calls.setExtent(shape.address, bounds.minX, bounds.minY, bounds.maxX, bounds.maxY, margin);
    shape.bound(bounds, margin, state.tolerance / tolerance);
    return shape;
  }
}
