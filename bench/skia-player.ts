/** Draws a scene with Skia, through `@napi-rs/canvas`, with the same care that `vg-player.ts` takes. */
import { createCanvas, Path2D, type SKRSContext2D } from '@napi-rs/canvas';
import type { Player, Size } from './player.js';
import { NO_PAINT, COORDS_PER_COMMAND, type Affine, type Draw, type Outline, type PathCommand } from './scene.js';
import type { Pen, Scene } from './scene.js';
import { cssColour, skiaStyles, type Style } from './skia-styles.js';

const NO_DASH: number[] = [];

export class SkiaPlayer implements Player {
  private readonly context: SKRSContext2D;
  /** One call with SVG path data builds a path faster than a call for each segment. */
  private readonly pathData: string[];
  private readonly styles: Style[];
  private readonly background: string;
  private paths: Path2D[] | undefined;

  // What the context was last told.
  private fillPaint = -1;
  private strokePaint = -1;
  private pen: Pen | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly size: Size,
  ) {
    this.context = createCanvas(size.width, size.height).getContext('2d');
    this.pathData = scene.outlines.map(svgPathData);
    this.styles = skiaStyles(this.context, scene);
    this.background = cssColour(scene.background);
  }

  retainPaths(): void {
    this.paths = this.pathData.map((data) => new Path2D(data));
  }

  drawFrame(view: Affine): void {
    const { context, paths } = this;
    this.clear();
    let loaded = -1;
    for (const draw of this.scene.draws) {
      if (draw.matrix !== loaded) this.loadMatrix(view, (loaded = draw.matrix));
      this.drawPath(paths ? paths[draw.outline] : new Path2D(this.pathData[draw.outline]), draw);
    }
    // The canvas only records its calls. Reading a pixel makes it draw them.
    context.getImageData(0, 0, 1, 1);
  }

  pixels(): Uint8Array {
    return new Uint8Array(this.context.getImageData(0, 0, this.size.width, this.size.height).data);
  }

  close(): void {
    this.paths = undefined;
  }

  private clear(): void {
    const { context, size } = this;
    const alpha = this.scene.background[3];
    context.resetTransform();
    if (alpha < 1) context.clearRect(0, 0, size.width, size.height);
    if (alpha === 0) return;
    context.fillStyle = this.background;
    context.fillRect(0, 0, size.width, size.height);
    this.fillPaint = -1;
  }

  private loadMatrix(view: Affine, at: number): void {
    const local = this.scene.matrices;
    this.context.setTransform(
      view[0] * local[at] + view[2] * local[at + 1],
      view[1] * local[at] + view[3] * local[at + 1],
      view[0] * local[at + 2] + view[2] * local[at + 3],
      view[1] * local[at + 2] + view[3] * local[at + 3],
      view[0] * local[at + 4] + view[2] * local[at + 5] + view[4],
      view[1] * local[at + 4] + view[3] * local[at + 5] + view[5],
    );
  }

  private drawPath(path: Path2D, { fillPaint, fillRule, strokePaint, pen }: Draw): void {
    const { context, styles } = this;
    if (fillPaint !== NO_PAINT) {
      if (fillPaint !== this.fillPaint) context.fillStyle = styles[(this.fillPaint = fillPaint)];
      context.fill(path, fillRule);
    }
    // A canvas ignores a width of zero, and would stroke with the width before.
    if (pen && pen.width > 0) {
      if (pen !== this.pen) this.setPen(pen);
      if (strokePaint !== this.strokePaint) context.strokeStyle = styles[(this.strokePaint = strokePaint)];
      context.stroke(path);
    }
  }

  private setPen(pen: Pen): void {
    const { context, pen: old } = this;
    if (pen.width !== old?.width) context.lineWidth = pen.width;
    if (pen.cap !== old?.cap) context.lineCap = pen.cap;
    if (pen.join !== old?.join) context.lineJoin = pen.join;
    if (pen.miter !== old?.miter) context.miterLimit = pen.miter;
    if (pen.dash !== old?.dash) context.setLineDash(pen.dash ?? NO_DASH);
    if (pen.dashPhase !== old?.dashPhase) context.lineDashOffset = pen.dashPhase ?? 0;
    this.pen = pen;
  }
}

export function svgPathData({ cmds, coords }: Outline): string {
  let next = 0;
  return Array.from(cmds, (command) => {
    const first = next;
    next += COORDS_PER_COMMAND[command as PathCommand];
    return command + coords.slice(first, next).join(' ');
  }).join('');
}
