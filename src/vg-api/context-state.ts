// The state behind a context: its parameters, matrices, paints, target and errors.

import { DrawState } from '../driver/draw-state.js';
import type { Paint } from '../driver/shading/paint.js';
import type { Renderer } from '../driver/renderer.js';
import { Matrix } from '../geometry/matrix.js';
import { ErrorLog } from './errors.js';
import type { HandleTable } from './handles.js';
import type { ContextObject } from './objects/context.js';
import type { PaintObject } from './objects/paint.js';
import type { SurfaceObject, Target } from './objects/surface.js';
import type { ContextSettings } from './options.js';
import { CONTEXT_PARAMETERS } from './parameters/context-parameters.js';
import { Parameters } from './parameters/parameters.js';
import type { ShareGroup } from './share-group.js';

/** All that one context remembers. It never refers to its `Context`, which can therefore be collected. */
export class ContextState {
  closed = false;
  readonly errors: ErrorLog;
  readonly objects: HandleTable;
  readonly renderer: Renderer;
  /** The parameters as they were set. */
  readonly parameters: Parameters<ContextState> = new Parameters<ContextState>(CONTEXT_PARAMETERS, this);
  /** The same, made safe for the renderer. */
  readonly draw: DrawState;

  readonly imageToSurface = new Matrix();
  readonly glyphToSurface = new Matrix();
  /** In the order of VGMatrixMode. */
  readonly matrices: readonly Matrix[];
  /** The one that MATRIX_MODE selects. */
  matrix: Matrix;

  private fillPaint: PaintObject | undefined = undefined;
  private strokePaint: PaintObject | undefined = undefined;
  private readonly defaultPaint: Paint;
  private currentTarget: Target;
  private borrowed: ContextObject | undefined = undefined;

  constructor(
    readonly group: ShareGroup,
    readonly settings: ContextSettings,
    /** What it draws into when it has no other target. The state takes over the caller's hold. */
    readonly ownSurface: SurfaceObject,
  ) {
    this.errors = new ErrorLog(settings.errors);
    this.objects = group.objects;
    this.renderer = group.renderer;
    const draw = (this.draw = new DrawState(ownSurface.pixels));
    const { tolerance = draw.tolerance, coverageMix = draw.coverageMix } = settings;
    draw.change({ tolerance, coverageMix });
    this.matrix = draw.pathToSurface;
    this.matrices = [
      this.matrix,
      this.imageToSurface,
      draw.fillPaintToUser,
      draw.strokePaintToUser,
      this.glyphToSurface,
    ];
    this.defaultPaint = draw.fillPaint;
    this.currentTarget = ownSurface;
    ownSurface.attach(draw);
  }

  get target(): Target {
    return this.currentTarget;
  }

  get hasMask(): boolean {
    return this.currentTarget.hasMask ?? this.settings.mask;
  }

  bindTarget(target: Target): void {
    const previous = this.currentTarget;
    if (target === previous) return;
    target.attach(this.draw);
    this.currentTarget = target;
    this.draw.change({ surface: target.pixels });
    previous.detach(this.draw);
  }

  /** Holds `context` for as long as it stands in for this state. Returns the state to use. */
  borrow(context: ContextObject | undefined): ContextState {
    context?.retain();
    this.borrowed?.release();
    this.borrowed = context;
    return context?.state ?? this;
  }

  get boundFillPaint(): PaintObject | undefined {
    return this.fillPaint;
  }

  get boundStrokePaint(): PaintObject | undefined {
    return this.strokePaint;
  }

  bindFillPaint(paint: PaintObject | undefined): void {
    if (paint === this.fillPaint) return;
    paint?.retain();
    this.fillPaint?.release();
    this.fillPaint = paint;
    this.draw.fillPaint = paint?.look ?? this.defaultPaint;
  }

  bindStrokePaint(paint: PaintObject | undefined): void {
    if (paint === this.strokePaint) return;
    paint?.retain();
    this.strokePaint?.release();
    this.strokePaint = paint;
    this.draw.strokePaint = paint?.look ?? this.defaultPaint;
  }

  /** Lets go of every object that it uses. */
  releaseObjects(): void {
    this.borrow(undefined);
    this.bindFillPaint(undefined);
    this.bindStrokePaint(undefined);
    this.currentTarget.detach(this.draw);
    this.ownSurface.release();
  }

  /** Ends the state of a `Context`, which is a member of its group. */
  close(): void {
    if (this.closed) return;
    this.closed = true;
    try {
      if (this.group.members > 1) this.releaseObjects();
    } finally {
      this.group.leave();
    }
  }
}
