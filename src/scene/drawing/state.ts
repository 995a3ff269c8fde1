// The context's parameters as the scene last set them, so that a draw sets only what differs.
import type { StrokeStyle } from '../../geometry/stroke-style.js';
import { type Enum, VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import type { Affine } from '../affine.js';

const CAPS = [VG.CAP_BUTT, VG.CAP_ROUND, VG.CAP_SQUARE];
const JOINS = [VG.JOIN_MITER, VG.JOIN_ROUND, VG.JOIN_BEVEL, VG.JOIN_MITER_CLIP_QVG];

export class State {
  /** Of anti-aliased shapes. */
  quality: Enum<'VGRenderingQuality'> = VG.RENDERING_QUALITY_BETTER;
  private readonly matrix = [1, 0, 0, 0, 1, 0, 0.5, 0.5, 1];
  private matrixMode: Enum<'VGMatrixMode'> | undefined;
  private pathTransform: Affine | undefined;
  private evenOdd: boolean | undefined;
  private antialiased: boolean | undefined;
  private pen: StrokeStyle | undefined;

  constructor(private readonly vg: Context) {}

  /** Starts afresh, after others have had the context. */
  reset(): void {
    const { vg } = this;
    this.matrixMode = this.pathTransform = this.evenOdd = this.antialiased = this.pen = undefined;
    vg.seti(VG.BLEND_MODE, VG.BLEND_SRC_OVER);
    vg.seti(VG.IMAGE_MODE, VG.DRAW_IMAGE_NORMAL);
    vg.seti(VG.COLOR_TRANSFORM, VG.FALSE);
    vg.seti(VG.MASKING, VG.FALSE);
    vg.seti(VG.STROKE_DASH_PHASE_RESET, VG.TRUE);
  }

  loadMatrix(mode: Enum<'VGMatrixMode'>, transform: Affine): void {
    const { vg, matrix } = this;
    if (mode !== this.matrixMode) vg.seti(VG.MATRIX_MODE, (this.matrixMode = mode));
    matrix[0] = transform[0];
    matrix[1] = transform[1];
    matrix[3] = transform[2];
    matrix[4] = transform[3];
    matrix[6] = transform[4];
    matrix[7] = transform[5];
    vg.loadMatrix(matrix);
  }

  setPathTransform(transform: Affine): void {
    if (transform !== this.pathTransform) this.loadMatrix(VG.MATRIX_PATH_USER_TO_SURFACE, transform);
    this.pathTransform = transform;
  }

  setEvenOdd(evenOdd: boolean): void {
    if (evenOdd !== this.evenOdd) this.vg.seti(VG.FILL_RULE, evenOdd ? VG.EVEN_ODD : VG.NON_ZERO);
    this.evenOdd = evenOdd;
  }

  setAntialiased(antialiased: boolean): void {
    if (antialiased === this.antialiased) return;
    this.vg.seti(VG.RENDERING_QUALITY, antialiased ? this.quality : VG.RENDERING_QUALITY_NONANTIALIASED);
    this.antialiased = antialiased;
  }

  setPen(pen: StrokeStyle): void {
    const { vg, pen: last } = this;
    if (pen.width !== last?.width) vg.setf(VG.STROKE_LINE_WIDTH, pen.width);
    if (pen.cap !== last?.cap) vg.seti(VG.STROKE_CAP_STYLE, CAPS[pen.cap]);
    if (pen.join !== last?.join) vg.seti(VG.STROKE_JOIN_STYLE, JOINS[pen.join]);
    if (pen.miterLimit !== last?.miterLimit) vg.setf(VG.STROKE_MITER_LIMIT, pen.miterLimit);
    if (pen.dashes !== last?.dashes) vg.setfv(VG.STROKE_DASH_PATTERN, pen.dashes);
    if (pen.dashPhase !== last?.dashPhase) vg.setf(VG.STROKE_DASH_PHASE, pen.dashPhase);
    this.pen = pen;
  }
}
