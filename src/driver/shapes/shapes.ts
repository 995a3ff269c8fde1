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
import { ShapeRecord } from '../generated/layouts.js';
import { CachedShape, NO_RECORD, Shape } from './shape.js';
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

function putFirst(path: Path, shape: CachedShape): void {
  shape.next = shape.stroke ? path.strokes : path.fills;
  if (shape.stroke) path.strokes = shape;
  else path.fills = shape;
}

function tessellate({ data }: Path, stroke: StrokeStyle | undefined, tolerance: number, view?: Box): Polygons {
  return stroke ? tessellateStroke(data, stroke, tolerance, view) : tessellateFill(data, tolerance, view);
}

export class Shapes {
  private readonly calls = recorder();
  private readonly record: ShapeRecord;
  /** Shapes with equal strokes share one copy of the style. */
  private lastStroke: StrokeStyle | undefined;
  private square: { readonly generation: number; readonly shape: Shape } | undefined = undefined;

  constructor(
    private readonly queue: CommandQueue,
    private readonly cache: CacheMemory,
  ) {
    this.record = new ShapeRecord(queue.gpu.memory);
  }

  /** The `record` of the shape that the path was last drawn with in this way, at whatever scale. */
  latestRecord(path: Path, stroke: StrokeStyle | undefined): number {
    if (path.generation !== this.cache.generation) return NO_RECORD;
    if (stroke === undefined) return path.fillRecord;
    const shape = path.strokes;
    return shape !== undefined && sameStroke(shape.stroke, stroke) ? shape.record : NO_RECORD;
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
    const bucket = this.bucketOf(state);
    const known = this.bringForward(path, stroke, bucket);
    if (known) this.giveRecord(known, path, state.tolerance);
    const shape = known ?? this.create(path, stroke, bucket);
    if (!stroke) path.fillRecord = shape.record;
    return shape;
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

  private bucketOf({ pathToSurface: { sx, shy, shx, sy }, tolerance }: DrawState): number {
    return this.calls.bucketOf(sx, shy, shx, sy, tolerance);
  }

  /** In surface space, and for one draw. */
  private clipped(placement: Placement, state: DrawState, path: Path, stroke: StrokeStyle | undefined): Shape {
    const matrix = state.pathToSurface;
    const surface = onDevice(state.surface);
    const tolerance = this.calls.toleranceOf(this.bucketOf(state));
    const polygons = tessellate(path, stroke, tolerance, viewThrough(matrix, surface));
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
    path.fillRecord = NO_RECORD;
  }

  private discardFrom(first: CachedShape | undefined): void {
    for (let shape = first; shape; shape = shape.next) {
      this.discard(shape);
      // Only the host reads the record.
      if (shape.record !== NO_RECORD) this.cache.records.free(shape.record >>> 0, ShapeRecord.BYTES);
    }
  }

  /** Moves the shape that suits, if there is one, to the front of its list. */
  private bringForward(path: Path, stroke: StrokeStyle | undefined, bucket: number): CachedShape | undefined {
    const first = stroke ? path.strokes : path.fills;
    if (first === undefined || suits(first, bucket, stroke)) return first;
    const shape = takeLater(first, bucket, stroke);
    if (shape) putFirst(path, shape);
    return shape;
  }

  /** In path space. It comes first in its list, which may lose its last. */
  private create(path: Path, stroke: StrokeStyle | undefined, bucket: number): CachedShape {
    if (stroke && !sameStroke(this.lastStroke, stroke)) this.lastStroke = Object.assign(new StrokeStyle(), stroke);
    const polygons = tessellate(path, stroke, this.calls.toleranceOf(bucket));
    const shape = this.upload(new CachedShape(bucket, stroke && this.lastStroke), polygons);
    putFirst(path, shape);

    let last = shape;
    for (let kept = 1; last.next && kept < SHAPES_PER_LIST; kept++) last = last.next;
    this.discardFrom(last.next);
    last.next = undefined;
    return shape;
  }

  /** The record is for this tolerance alone: a coarser one comes to the same bucket at a larger scale. */
  private giveRecord(shape: CachedShape, { bounds }: Path, tolerance: number): void {
    const { calls, record } = this;
    if (shape.record === NO_RECORD) shape.record = this.cache.records.allocate(ShapeRecord.BYTES) | 0;
    else if (record.at(shape.record).tolerance === tolerance) return;
    const inPathUnits = calls.toleranceOf(shape.bucket);
    const margin = inPathUnits + (shape.stroke ? strokeReach(shape.stroke) : 0);
    calls.setExtent(shape.address, bounds.minX, bounds.minY, bounds.maxX, bounds.maxY, margin);
    shape.writeRecord(record.at(shape.record), bounds, margin, tolerance, tolerance / inPathUnits);
  }
}
