import { DrawState } from '../driver/draw-state.js';
import type { Paint } from '../driver/paint.js';
import type { Renderer } from '../driver/renderer.js';
import { Matrix } from '../geometry/matrix.js';
import { ErrorLog } from './errors.js';
import type { HandleTable } from './handles.js';
import type { PaintObject } from './objects/paint.js';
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

  constructor(
    readonly group: ShareGroup,
    settings: ContextSettings,
  ) {
    this.errors = new ErrorLog(settings.errors);
    this.objects = group.objects;
    this.renderer = group.renderer;
    const draw = (this.draw = new DrawState(group.renderer.createSurface(settings.shape)));
    draw.tolerance = settings.tolerance ?? draw.tolerance;
    draw.coverageMix = settings.coverageMix ?? draw.coverageMix;
    this.matrix = draw.pathToSurface;
    this.matrices = [
      this.matrix,
      this.imageToSurface,
      draw.fillPaintToUser,
      draw.strokePaintToUser,
      this.glyphToSurface,
    ];
    this.defaultPaint = draw.fillPaint;
    group.join();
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

  close(): void {
    if (this.closed) return;
    this.closed = true;
    try {
      this.bindFillPaint(undefined);
      this.bindStrokePaint(undefined);
    } finally {
      this.group.leave();
    }
  }
}
