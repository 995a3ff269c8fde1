// Paths to shapes in device memory. A tessellation is cached with its path, for one stroke style and one bucket of scales.
import type { Box } from '../geometry/box.js';
import type { Matrix } from '../geometry/matrix.js';
import { Outline } from '../geometry/outline.js';
import type { Polygons } from '../geometry/polygons.js';
import { StrokeStyle } from '../geometry/stroke-style.js';
import { Tessellator } from '../geometry/tessellator.js';
import type { CacheMemory } from './cache-memory.js';
import type { CommandQueue } from './command-queue.js';
import { GuardBand } from './guard-band.js';
import type { Path } from './path.js';
import { ScaleBucket } from './scale-bucket.js';
import { Shape } from './shape.js';
import type { DeviceSurface } from './surface.js';

const SHAPES_PER_PATH = 8;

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

// Scratch space for all contexts: it is dear to make, and no result outlives the draw that asked for it.
const tessellator = new Tessellator();
const guardBand = new GuardBand();
const outline = new Outline();
let outlined: Path | undefined;

/** A new path is measured, and then filled or stroked or both. One reading serves for all. */
function outlineOf(path: Path): Outline {
  if (path !== outlined || !path.measured) outline.read(path.data);
  outlined = path;
  return outline;
}

export class Shapes {
  private readonly bucket = new ScaleBucket();
  /** Shapes with equal strokes share one copy of the style. */
  private lastStroke: StrokeStyle | undefined;

  constructor(
    private readonly queue: CommandQueue,
    private readonly cache: CacheMemory,
  ) {}

  boundsOf(path: Path): Box {
    if (!path.measured) tessellator.bounds(outlineOf(path), path.bounds);
    path.measured = true;
    return path.bounds;
  }

  /** In path space. */
  cached(path: Path, stroke: StrokeStyle | undefined, matrix: Matrix, tolerance: number): Shape {
    const bucket = this.bucket.choose(matrix, tolerance);
    if (path.shapes?.generation !== this.cache.generation) path.shapes = undefined;
    for (let shape = path.shapes; shape; shape = shape.next) {
      if (shape.bucket === bucket && sameStroke(shape.stroke, stroke)) return shape;
    }
    return this.add(path, stroke, bucket);
  }

  /** In surface space, and for one draw: `discard` it afterwards. */
  clipped(
    path: Path,
    stroke: StrokeStyle | undefined,
    matrix: Matrix,
    tolerance: number,
    surface: DeviceSurface,
  ): Shape {
    this.bucket.choose(matrix, tolerance);
    const polygons = this.tessellate(path, stroke, guardBand.viewThrough(matrix, surface));
    return this.upload(new Shape(), guardBand.clip(polygons, matrix, surface));
  }

  upload<S extends Shape>(shape: S, polygons: Polygons): S {
    shape.measure(polygons);
    shape.write(this.queue.gpu.memory, this.cache.system.allocate(shape.bytes), polygons);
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

  private tessellate(path: Path, stroke: StrokeStyle | undefined, view?: Box): Polygons {
    const { tolerance } = this.bucket;
    return stroke
      ? tessellator.stroke(outlineOf(path), stroke, tolerance, view)
      : tessellator.fill(outlineOf(path), tolerance, view);
  }

  private add(path: Path, stroke: StrokeStyle | undefined, bucket: number): Shape {
    if (stroke && !sameStroke(this.lastStroke, stroke)) this.lastStroke = Object.assign(new StrokeStyle(), stroke);
    const shape = new CachedShape(this.cache.generation, bucket, stroke && this.lastStroke);
    this.upload(shape, this.tessellate(path, stroke));
    shape.next = path.shapes;
    path.shapes = shape;

    let last = shape;
    for (let kept = 1; last.next && kept < SHAPES_PER_PATH; kept++) last = last.next;
    this.discardFrom(last.next);
    last.next = undefined;
    return shape;
  }
}
