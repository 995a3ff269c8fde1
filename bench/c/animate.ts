// The calls of animate.c, made in the renderer's own process. It takes the same arguments.

import { createContext, VG, type VGPath, vgu } from '../../dist/index.js';
import { DRAWS, TIGER_HEIGHT, TIGER_WIDTH } from './tiger.js';

const [WIDTH, HEIGHT] = [1920, 1080];
const [scene, warmUpSeconds, timedSeconds] = process.argv.slice(2);
const vg = createContext({ width: WIDTH, height: HEIGHT });

function newPath(): VGPath {
  return vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
}

vg.setfv(VG.CLEAR_COLOR, [1, 1, 1, 1]);
vg.seti(VG.FILL_RULE, VG.NON_ZERO);
const tiger = DRAWS.map(({ segments, coords, colour, lineWidth }) => {
  const draw = { path: newPath(), paint: vg.createPaint(), lineWidth };
  vg.appendPathData(draw.path, segments, coords);
  vg.setParameterfv(draw.paint, VG.PAINT_COLOR, colour);
  return draw;
});

function drawTiger(frame: number): void {
  const scale = (HEIGHT / TIGER_HEIGHT) * (1 + 0.02 * Math.sin(0.23 * frame));
  vg.loadIdentity();
  vg.translate(WIDTH / 2, HEIGHT / 2);
  vg.rotate(1 + 0.5 * Math.sin(0.37 * frame));
  vg.scale(scale, -scale);
  vg.translate(-TIGER_WIDTH / 2, -TIGER_HEIGHT / 2);
  for (const { path, paint, lineWidth } of tiger) {
    const mode = lineWidth > 0 ? VG.STROKE_PATH : VG.FILL_PATH;
    if (lineWidth > 0) vg.setf(VG.STROKE_LINE_WIDTH, lineWidth);
    vg.setPaint(paint, mode);
    vg.drawPath(path, mode);
  }
}

function drawShapes(frame: number): void {
  for (let i = 0; i < 10_000; i++) {
    const path = newPath();
    vgu.rect(vg, path, (i % 125) * 15 + (frame % 8), Math.floor(i / 125) * 13, 9.5, 7.5);
    vg.drawPath(path, VG.FILL_PATH);
    vg.destroyPath(path);
  }
}

function framesASecond(draw: (frame: number) => void, seconds: number): number {
  const start = performance.now();
  let frames = 0;
  while (performance.now() - start < 1000 * seconds) {
    vg.clear(0, 0, WIDTH, HEIGHT);
    draw(frames++);
    vg.present();
  }
  vg.finish();
  return (1000 * frames) / (performance.now() - start);
}

const draw = scene === 'tiger' ? drawTiger : drawShapes;
framesASecond(draw, Number(warmUpSeconds));
console.log(framesASecond(draw, Number(timedSeconds)).toString());
vg.close();
