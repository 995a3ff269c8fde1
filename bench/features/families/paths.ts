/** Editing and measuring a path that has a cubic for each pixel of the picture's side, and drawing VGU's shapes. */
import { Path2D } from '@napi-rs/canvas';
import { type Context, VG, type VGPath, vgu } from 'queenvg';
import type { Feature } from '../feature.js';

const ALL = VG.PATH_CAPABILITY_ALL;
const TURN = { a: 0.8, b: 0.6, c: -0.6, d: 0.8, e: 5, f: 7 };

/** A start point, then three points for each cubic. */
function scribble(side: number, phase = 0): number[] {
  return Array.from({ length: 2 + 6 * side }, (_, i) => (side / 2) * (1 + Math.sin(phase + i * (i % 2 ? 0.31 : 0.47))));
}

function emptyPath(vg: Context): VGPath {
  return vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, ALL);
}

function vgScribble(vg: Context, side: number, phase = 0): VGPath {
  const path = emptyPath(vg);
  vg.appendPathData(path, [VG.MOVE_TO_ABS, ...new Array<number>(side).fill(VG.CUBIC_TO_ABS)], scribble(side, phase));
  return path;
}

function skiaScribble(side: number): Path2D {
  const [x, y, ...rest] = scribble(side);
  return new Path2D(`M ${x} ${y} C ${rest.join(' ')}`);
}

/** Times `add` on a path that is emptied first. */
function afresh(vg: Context, add: (target: VGPath) => unknown): () => unknown {
  const target = emptyPath(vg);
  return () => {
    vg.clearPath(target, ALL);
    return add(target);
  };
}

export const FEATURES: Feature[] = [
  {
    name: 'append',
    queenvg(vg, side) {
      const path = vgScribble(vg, side);
      return afresh(vg, (target) => vg.appendPath(target, path));
    },
    skia(_, side) {
      const path = skiaScribble(side);
      return () => new Path2D().addPath(path);
    },
  },
  {
    name: 'transform',
    queenvg(vg, side) {
      const path = vgScribble(vg, side);
      vg.loadMatrix([TURN.a, TURN.b, 0, TURN.c, TURN.d, 0, TURN.e, TURN.f, 1]);
      return afresh(vg, (target) => vg.transformPath(target, path));
    },
    skia(_, side) {
      const path = skiaScribble(side);
      return () => new Path2D().addPath(path, TURN);
    },
  },
  {
    name: 'interpolate',
    queenvg(vg, side) {
      const [start, end] = [vgScribble(vg, side), vgScribble(vg, side, 1)];
      return afresh(vg, (target) => vg.interpolatePath(target, start, end, 0.3));
    },
  },
  {
    name: 'modify, then length',
    queenvg(vg, side) {
      const [path, coords] = [vgScribble(vg, side), scribble(side, 1)];
      return () => {
        vg.modifyPathCoords(path, 0, side + 1, coords);
        return vg.pathLength(path, 0, side + 1);
      };
    },
  },
  {
    name: 'point along',
    queenvg(vg, side) {
      const path = vgScribble(vg, side);
      const length = vg.pathLength(path, 0, side + 1);
      let share = 0;
      return () => vg.pointAlongPath(path, 0, side + 1, length * (share = (share + 0.382) % 1));
    },
  },
  {
    name: 'tight bounds',
    queenvg(vg, side) {
      const path = vgScribble(vg, side);
      return () => vg.pathBounds(path);
    },
    skia(_, side) {
      const path = skiaScribble(side);
      return () => path.computeTightBounds();
    },
  },
  {
    name: 'make and fill a round rectangle',
    queenvg: (vg, side) =>
      afresh(vg, (target) => {
        vgu.roundRect(vg, target, 2, 2, side - 4, side - 4, side / 4, side / 4);
        vg.drawPath(target, VG.FILL_PATH);
      }),
    skia: (canvas, side) => () => {
      canvas.beginPath();
      canvas.roundRect(2, 2, side - 4, side - 4, side / 8);
      canvas.fill();
    },
  },
];
