/** Draws a scene through QueenVG's public API as a careful caller would: objects made once, state set on change. */
import { VG, type Context, type Enum, type VGPaint, type VGPath } from 'queenvg';
import type { Player, Size } from './player.js';
import { NO_PAINT, type Affine, type Outline, type Paint, type PathCommand, type Pen, type Scene } from './scene.js';

interface PathData {
  readonly segments: Uint8Array;
  readonly coords: Float32Array;
}

const SEGMENTS = { M: VG.MOVE_TO_ABS, L: VG.LINE_TO_ABS, Q: VG.QUAD_TO_ABS, C: VG.CUBIC_TO_ABS, Z: VG.CLOSE_PATH };
const FILL_RULES = { nonzero: VG.NON_ZERO, evenodd: VG.EVEN_ODD };
const CAPS = { butt: VG.CAP_BUTT, round: VG.CAP_ROUND, square: VG.CAP_SQUARE };
const JOINS = { miter: VG.JOIN_MITER, round: VG.JOIN_ROUND, bevel: VG.JOIN_BEVEL };
const SPREADS = {
  pad: VG.COLOR_RAMP_SPREAD_PAD,
  repeat: VG.COLOR_RAMP_SPREAD_REPEAT,
  reflect: VG.COLOR_RAMP_SPREAD_REFLECT,
};
const NO_DASH: number[] = [];

/** A draw is these words. In one flat array they cost no cache misses, which would count as the renderer's. */
const enum Word {
  Outline,
  Matrix,
  FillPaint,
  FillRule,
  StrokePaint,
  Pen,
  Count,
}

/** Owns the context, which is new and of the given size. */
export class VgPlayer implements Player {
  private readonly pathData: PathData[];
  private readonly paints: VGPaint[];
  private readonly pens: Pen[];
  private readonly draws: Int32Array;
  private readonly matrix = Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);
  private paths: VGPath[] | undefined;

  // What the context was last told.
  private fillRule = -1;
  private fillPaint = -1;
  private strokePaint = -1;
  private pen = -1;

  constructor(
    private readonly vg: Context,
    private readonly scene: Scene,
    private readonly size: Size,
    private readonly endFrame = (): void => vg.finish(),
  ) {
    this.pathData = scene.outlines.map(pathDataOf);
    this.paints = scene.paints.map((paint) => createPaint(vg, paint));
    this.pens = [...new Set(scene.draws.flatMap(({ pen }) => pen ?? []))];
    this.draws = flatDraws(scene, this.pens);
    vg.setfv(VG.CLEAR_COLOR, scene.background);
  }

  retainPaths(): void {
    for (const path of this.paths ?? []) this.vg.destroyPath(path);
    this.paths = this.pathData.map((data) => createPath(this.vg, data));
  }

  drawFrame(view: Affine): void {
    this.makeCalls(view);
    this.endFrame();
  }

  makeCalls(view: Affine): void {
    const { vg, paths, draws } = this;
    vg.clear(0, 0, this.size.width, this.size.height);
    let loaded = -1;
    for (let at = 0; at < draws.length; at += Word.Count) {
      if (draws[at + Word.Matrix] !== loaded) this.loadMatrix(view, (loaded = draws[at + Word.Matrix]));
      const outline = draws[at + Word.Outline];
      const path = paths === undefined ? createPath(vg, this.pathData[outline]) : paths[outline];
      this.drawPath(path, at);
      if (paths === undefined) vg.destroyPath(path);
    }
  }

  pixels(): Uint8Array {
    return this.vg.toRgba();
  }

  close(): void {
    this.vg.close();
  }

  /** Loads `view` times one of the scene's matrices, turned over because OpenVG's y points up. */
  private loadMatrix(view: Affine, at: number): void {
    const { matrix } = this;
    const local = this.scene.matrices;
    const sx = view[0],
      shy = -view[1],
      shx = view[2],
      sy = -view[3];
    const a = local[at],
      b = local[at + 1],
      c = local[at + 2],
      d = local[at + 3],
      e = local[at + 4],
      f = local[at + 5];
    matrix[0] = sx * a + shx * b;
    matrix[1] = shy * a + sy * b;
    matrix[3] = sx * c + shx * d;
    matrix[4] = shy * c + sy * d;
    matrix[6] = sx * e + shx * f + view[4];
    matrix[7] = shy * e + sy * f + (this.size.height - view[5]);
    this.vg.loadMatrix(matrix);
  }

  private drawPath(path: VGPath, at: number): void {
    const { vg, paints, draws } = this;
    const fillPaint = draws[at + Word.FillPaint];
    const strokePaint = draws[at + Word.StrokePaint];
    let modes = 0;
    if (fillPaint !== NO_PAINT) {
      const fillRule = draws[at + Word.FillRule];
      if (fillRule !== this.fillRule) vg.seti(VG.FILL_RULE, (this.fillRule = fillRule) as Enum<'VGFillRule'>);
      if (fillPaint !== this.fillPaint) vg.setPaint(paints[(this.fillPaint = fillPaint)], VG.FILL_PATH);
      modes = VG.FILL_PATH;
    }
    if (strokePaint !== NO_PAINT) {
      if (draws[at + Word.Pen] !== this.pen) this.setPen(draws[at + Word.Pen]);
      if (strokePaint !== this.strokePaint) vg.setPaint(paints[(this.strokePaint = strokePaint)], VG.STROKE_PATH);
      modes |= VG.STROKE_PATH;
    }
    if (modes !== 0) vg.drawPath(path, modes);
  }

  private setPen(index: number): void {
    const { vg, pens } = this;
    const pen = pens[index];
    const old = this.pen < 0 ? undefined : pens[this.pen];
    if (pen.width !== old?.width) vg.setf(VG.STROKE_LINE_WIDTH, pen.width);
    if (pen.cap !== old?.cap) vg.seti(VG.STROKE_CAP_STYLE, CAPS[pen.cap]);
    if (pen.join !== old?.join) vg.seti(VG.STROKE_JOIN_STYLE, JOINS[pen.join]);
    if (pen.miter !== old?.miter) vg.setf(VG.STROKE_MITER_LIMIT, pen.miter);
    if (pen.dash !== old?.dash) vg.setfv(VG.STROKE_DASH_PATTERN, pen.dash ?? NO_DASH);
    if (pen.dashPhase !== old?.dashPhase) vg.setf(VG.STROKE_DASH_PHASE, pen.dashPhase ?? 0);
    this.pen = index;
  }
}

function flatDraws({ draws }: Scene, pens: readonly Pen[]): Int32Array {
  const penIndices = new Map<Pen | undefined, number>(pens.map((pen, index) => [pen, index]));
  return Int32Array.from(
    draws.flatMap(({ outline, matrix, fillPaint, fillRule, strokePaint, pen }) => [
      outline,
      matrix,
      fillPaint,
      FILL_RULES[fillRule],
      strokePaint,
      penIndices.get(pen) ?? -1,
    ]),
  );
}

function pathDataOf({ cmds, coords }: Outline): PathData {
  return {
    segments: Uint8Array.from(cmds, (command) => SEGMENTS[command as PathCommand]),
    coords: Float32Array.from(coords),
  };
}

function createPath(vg: Context, { segments, coords }: PathData): VGPath {
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_APPEND_TO);
  if (segments.length > 0) vg.appendPathData(path, segments, coords);
  return path;
}

function createPaint(vg: Context, paint: Paint): VGPaint {
  const handle = vg.createPaint();
  if ('color' in paint) {
    vg.setParameterfv(handle, VG.PAINT_COLOR, paint.color);
    return handle;
  }
  if ('linear' in paint) {
    vg.setParameteri(handle, VG.PAINT_TYPE, VG.PAINT_TYPE_LINEAR_GRADIENT);
    vg.setParameterfv(handle, VG.PAINT_LINEAR_GRADIENT, paint.linear);
  } else {
    vg.setParameteri(handle, VG.PAINT_TYPE, VG.PAINT_TYPE_RADIAL_GRADIENT);
    vg.setParameterfv(handle, VG.PAINT_RADIAL_GRADIENT, paint.radial);
  }
  vg.setParameterfv(handle, VG.PAINT_COLOR_RAMP_STOPS, paint.stops.flat());
  vg.setParameteri(handle, VG.PAINT_COLOR_RAMP_SPREAD_MODE, SPREADS[paint.spread ?? 'pad']);
  vg.setParameteri(handle, VG.PAINT_COLOR_RAMP_PREMULTIPLIED, VG.FALSE);
  return handle;
}
