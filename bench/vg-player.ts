/** Draws a scene through QueenVG's public API as a careful caller would: objects made once, state set on change. */
import { VG, type Context, type VGPaint, type VGPath } from 'queenvg';
import type { Player, Size } from './player.js';
import type { Affine, Draw, FillRule, Outline, Paint, PathCommand, Pen, Scene } from './scene.js';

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

/** Owns the context, which is new and of the given size. */
export class VgPlayer implements Player {
  private readonly pathData: PathData[];
  private readonly paints: VGPaint[];
  private readonly matrix = Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);
  private paths: VGPath[] | undefined;
  /** For each frame, the time that its calls took before `finish`. With workers, that is the host's own work. */
  readonly callMilliseconds: number[] = [];

  // What the context was last told.
  private fillRule: FillRule | undefined;
  private fillPaint = -1;
  private strokePaint = -1;
  private pen: Pen | undefined;

  constructor(
    private readonly vg: Context,
    private readonly scene: Scene,
    private readonly size: Size,
    private readonly endFrame = (): void => vg.finish(),
  ) {
    this.pathData = scene.outlines.map(pathDataOf);
    this.paints = scene.paints.map((paint) => createPaint(vg, paint));
    vg.setfv(VG.CLEAR_COLOR, scene.background);
  }

  retainPaths(): void {
    for (const path of this.paths ?? []) this.vg.destroyPath(path);
    this.paths = this.pathData.map((data) => createPath(this.vg, data));
  }

  drawFrame(view: Affine): void {
    const { vg, paths } = this;
    const start = performance.now();
    vg.clear(0, 0, this.size.width, this.size.height);
    const { draws } = this.scene;
    let loaded = -1;
    for (let i = 0; i < draws.length; i++) {
      const draw = draws[i];
      if (draw.matrix !== loaded) this.loadMatrix(view, (loaded = draw.matrix));
      const path = paths ? paths[draw.outline] : createPath(vg, this.pathData[draw.outline]);
      this.drawPath(path, draw);
      if (!paths) vg.destroyPath(path);
    }
    this.callMilliseconds.push(performance.now() - start);
    this.endFrame();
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
    matrix[0] = view[0] * local[at] + view[2] * local[at + 1];
    matrix[1] = -(view[1] * local[at] + view[3] * local[at + 1]);
    matrix[3] = view[0] * local[at + 2] + view[2] * local[at + 3];
    matrix[4] = -(view[1] * local[at + 2] + view[3] * local[at + 3]);
    matrix[6] = view[0] * local[at + 4] + view[2] * local[at + 5] + view[4];
    matrix[7] = this.size.height - (view[1] * local[at + 4] + view[3] * local[at + 5] + view[5]);
    this.vg.loadMatrix(matrix);
  }

  private drawPath(path: VGPath, { fill, stroke }: Draw): void {
    const { vg, paints } = this;
    if (fill) {
      if (fill.rule !== this.fillRule) vg.seti(VG.FILL_RULE, FILL_RULES[(this.fillRule = fill.rule)]);
      if (fill.paint !== this.fillPaint) vg.setPaint(paints[(this.fillPaint = fill.paint)], VG.FILL_PATH);
    }
    if (stroke) {
      if (stroke.pen !== this.pen) this.setPen(stroke.pen);
      if (stroke.paint !== this.strokePaint) vg.setPaint(paints[(this.strokePaint = stroke.paint)], VG.STROKE_PATH);
    }
    if (fill || stroke) vg.drawPath(path, (fill ? VG.FILL_PATH : 0) | (stroke ? VG.STROKE_PATH : 0));
  }

  private setPen(pen: Pen): void {
    const { vg, pen: old } = this;
    if (pen.width !== old?.width) vg.setf(VG.STROKE_LINE_WIDTH, pen.width);
    if (pen.cap !== old?.cap) vg.seti(VG.STROKE_CAP_STYLE, CAPS[pen.cap]);
    if (pen.join !== old?.join) vg.seti(VG.STROKE_JOIN_STYLE, JOINS[pen.join]);
    if (pen.miter !== old?.miter) vg.setf(VG.STROKE_MITER_LIMIT, pen.miter);
    if (pen.dash !== old?.dash) vg.setfv(VG.STROKE_DASH_PATTERN, pen.dash ?? NO_DASH);
    if (pen.dashPhase !== old?.dashPhase) vg.setf(VG.STROKE_DASH_PHASE, pen.dashPhase ?? 0);
    this.pen = pen;
  }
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
