/** The bundled Tiger, drawn through the public API. */
import { VG, type Context, type VGPath } from '../../portable.js';
import type { ArtworkDraw } from './artwork.js';
import { TIGER } from './generated/tiger.js';
import type { Input } from './input.js';

const SEGMENTS = { M: VG.MOVE_TO_ABS, L: VG.LINE_TO_ABS, C: VG.CUBIC_TO_ABS, Z: VG.CLOSE_PATH } as const;
const CAPS = { butt: VG.CAP_BUTT, round: VG.CAP_ROUND } as const;

export const tiger: Input = {
  width: TIGER.width,
  height: TIGER.height,
  background: [1, 1, 1, 1],
  draw(vg) {
    setStyle(vg);
    for (const draw of TIGER.draws) {
      const path = pathOf(vg, draw);
      drawShape(vg, path, draw);
      vg.destroyPath(path);
    }
  },
};

/** For an animation: makes the paths once, and returns a function that draws them. */
export function retainTiger(vg: Context): () => void {
  const paths = TIGER.draws.map((draw) => pathOf(vg, draw));
  return () => {
    setStyle(vg);
    TIGER.draws.forEach((draw, i) => drawShape(vg, paths[i], draw));
  };
}

function setStyle(vg: Context): void {
  vg.seti(VG.FILL_RULE, VG.NON_ZERO);
  vg.seti(VG.STROKE_JOIN_STYLE, VG.JOIN_MITER);
}

function pathOf(vg: Context, { cmds, coords }: ArtworkDraw): VGPath {
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_APPEND_TO);
  const segments = Array.from(cmds, (letter) => SEGMENTS[letter as keyof typeof SEGMENTS]);
  vg.appendPathData(path, segments, coords);
  return path;
}

function drawShape(vg: Context, path: VGPath, { fill, stroke }: ArtworkDraw): void {
  const paint = vg.createPaint();
  vg.setPaint(paint, VG.FILL_PATH | VG.STROKE_PATH);
  if (fill) {
    vg.setParameterfv(paint, VG.PAINT_COLOR, fill.paint.color);
    vg.drawPath(path, VG.FILL_PATH);
  }
  if (stroke) {
    vg.setParameterfv(paint, VG.PAINT_COLOR, stroke.paint.color);
    vg.setf(VG.STROKE_LINE_WIDTH, stroke.width);
    vg.seti(VG.STROKE_CAP_STYLE, CAPS[stroke.cap]);
    vg.setf(VG.STROKE_MITER_LIMIT, stroke.miter);
    vg.drawPath(path, VG.STROKE_PATH);
  }
  vg.destroyPaint(paint);
}
