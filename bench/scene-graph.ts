/** An animated scene graph, beside the same frames rebuilt through the immediate API. Both must draw the same pixels. */
import { readFileSync } from 'node:fs';
import { createContext, loadSvg, VG, type Context } from 'queenvg';
import {
  type Affine,
  Animation,
  type Colour,
  compose,
  Group,
  scaling,
  Scene,
  type SceneNode,
  Shape,
  translation,
} from 'queenvg/scene';
import { median } from './statistics.js';

const SIZE = { width: 640, height: 480 };
const WARM_UP_FRAMES = 60;
const FRAMES = 120;
const CAPS = { butt: VG.CAP_BUTT, round: VG.CAP_ROUND, square: VG.CAP_SQUARE };
const JOINS = {
  miter: VG.JOIN_MITER,
  round: VG.JOIN_ROUND,
  bevel: VG.JOIN_BEVEL,
  'miter-clip': VG.JOIN_MITER_CLIP_QVG,
};
const TIGER = readFileSync(new URL('../assets/tiger/tiger.svg', import.meta.url));

/** A grid of Tigers, each turning about its own centre. */
async function tigers(columns: number, rows: number): Promise<{ root: Group; animation: Animation }> {
  const root = new Group();
  const animation = new Animation();
  for (let i = 0; i < columns * rows; i++) {
    const { root: tiger, width, height } = await loadSvg(TIGER);
    tiger.clip = undefined;
    tiger.transform = compose(
      translation(
        (((i % columns) + 0.5) * SIZE.width) / columns,
        ((Math.floor(i / columns) + 0.5) * SIZE.height) / rows,
      ),
      scaling(SIZE.height / rows / height),
      translation(-width / 2, -height / 2),
    );
    const turn = [
      { time: 0, angle: 0 },
      { time: WARM_UP_FRAMES + FRAMES, angle: 360 },
    ];
    animation.pose(root.add(tiger), turn, { x: width / 2, y: height / 2 });
  }
  return { root, animation };
}

/** Makes, draws and destroys every path and paint, as a program without retained objects does. */
function drawImmediately(vg: Context, node: SceneNode, parent: Affine): void {
  const matrix = compose(parent, node.transform);
  if (node instanceof Group) for (const child of node.children) drawImmediately(vg, child, matrix);
  if (!(node instanceof Shape)) return;
  const { geometry, fill, stroke } = node;
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
  vg.appendPathData(path, geometry.segments, geometry.coords);
  vg.loadMatrix([matrix[0], matrix[1], 0, matrix[2], matrix[3], 0, matrix[4], matrix[5], 1]);
  if (fill) vg.seti(VG.FILL_RULE, fill.rule === 'evenodd' ? VG.EVEN_ODD : VG.NON_ZERO);
  if (stroke) {
    vg.setf(VG.STROKE_LINE_WIDTH, stroke.width ?? 1);
    vg.seti(VG.STROKE_CAP_STYLE, CAPS[stroke.cap ?? 'butt']);
    vg.seti(VG.STROKE_JOIN_STYLE, JOINS[stroke.join ?? 'miter']);
    vg.setf(VG.STROKE_MITER_LIMIT, stroke.miterLimit ?? 4);
  }
  for (const ink of [fill, stroke]) {
    if (ink === undefined) continue;
    const mode = ink === fill ? VG.FILL_PATH : VG.STROKE_PATH;
    const paint = vg.createPaint();
    vg.setParameterfv(paint, VG.PAINT_COLOR, ink.paint as Colour);
    vg.setPaint(paint, mode);
    vg.drawPath(path, mode);
    vg.destroyPaint(paint);
  }
  vg.destroyPath(path);
}

function timeFrame(vg: Context, draw: () => void): number {
  const start = performance.now();
  vg.clear(0, 0, SIZE.width, SIZE.height);
  draw();
  vg.finish();
  return performance.now() - start;
}

const rows = [];
for (const [across, down] of [
  [1, 1],
  [4, 3],
]) {
  const { root, animation } = await tigers(across, down);
  const [retained, immediate] = [createContext(SIZE), createContext(SIZE)];
  const scene = new Scene(retained, root);
  const times = Array.from({ length: WARM_UP_FRAMES + FRAMES }, (_, frame) => {
    animation.seek(frame);
    return [
      timeFrame(retained, () => scene.draw()),
      timeFrame(immediate, () => drawImmediately(immediate, root, [1, 0, 0, -1, 0, SIZE.height])),
    ];
  }).slice(WARM_UP_FRAMES);
  if (Buffer.compare(retained.toRgba(), immediate.toRgba()) !== 0) throw new Error('the two pictures differ');
  const [kept, rebuilt] = [0, 1].map((way) => median(times.map((pair) => pair[way])));
  const round = (value: number): number => Number(value.toFixed(2));
  rows.push({
    tigers: across * down,
    'scene, ms': round(kept),
    'immediate, ms': round(rebuilt),
    gain: round(rebuilt / kept),
  });
  retained.close();
  immediate.close();
}
console.table(rows);
