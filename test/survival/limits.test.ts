// Input just past, and far past, each limit of the API is refused by a process with little memory and CPU time.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const MOST_CPU_SECONDS = 20;
const MOST_HEAP_MIB = 64;
const MOST_RESIDENT_MIB = 512;

function outcomeOf(statement: string) {
  const program = `
    import { createContext, VG } from '${new URL('../../dist/index.js', import.meta.url).href}';
    const vg = createContext({ width: 8, height: 8, hostThreads: 1 });
    const image = (width = 8, height = width) => vg.createImage(VG.sRGBA_8888, width, height, VG.IMAGE_QUALITY_FASTER);
    const [path, paint] = [vg.createPath(0, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL), vg.createPaint()];
    let outcome;
    try { outcome = String(eval(${JSON.stringify(statement)})); } catch (error) { outcome = error.message; }
    vg.clear(0, 0, 8, 8);
    vg.finish();
    console.log(JSON.stringify({ outcome, mebibytes: process.resourceUsage().maxRSS / 1024 }));`;
  const node = [process.execPath, `--max-old-space-size=${MOST_HEAP_MIB}`, '--input-type=module', '-e', program];
  const capped = ['-c', `ulimit -t ${MOST_CPU_SECONDS}; exec "$@"`, 'sh', ...node];
  const { status, stdout, stderr } = spawnSync('sh', capped, { encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  const { outcome, mebibytes } = JSON.parse(stdout);
  expect(mebibytes).toBeLessThan(MOST_RESIDENT_MIB);
  return outcome;
}

test.each([
  ['createContext({ width: 16385, height: 1e9 })', /width .* 1 to 16384/],
  ['createContext({ width: 65001, height: 8, region: { x: 0, y: 0, width: 8, height: 8 } })', /width .* 1 to 65000/],
  ['vg.resizeSurfaceQVG(0, 8, 1e38)', /height must be at most 16384/],
  ['image(16385, 1e9)', /width must be at most 16384/],
  ['vg.createMaskLayer(8, 1e9)', /height must be at most 16384/],
  ['for (;;) image(16384)', /OUT_OF_MEMORY/],
  ['vg.setiv(VG.SCISSOR_RECTS, new Int32Array(4e7)), vg.getVectorSize(VG.SCISSOR_RECTS) / 4', /^256$/],
  ['vg.setfv(VG.STROKE_DASH_PATTERN, new Float32Array(4e7)), vg.getVectorSize(VG.STROKE_DASH_PATTERN)', /^1024$/],
  [
    'vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, new Float32Array(5e7)), vg.getParameterVectorSize(paint, VG.PAINT_COLOR_RAMP_STOPS) / 5',
    /^1024$/,
  ],
  ['vg.convolve(image(), image(), 33, 1e9, 0, 0, [], 1, 0, VG.TILE_PAD)', /kernelWidth must be at most 32/],
  ['vg.separableConvolve(image(), image(), 257, 1e9, 0, 0, [], [], 1, 0, VG.TILE_PAD)', /at most 256/],
  ['vg.gaussianBlur(image(), image(), 1025, 1e38, VG.TILE_PAD)', /at most 1024/],
  ['vg.appendPathData(path, new Uint8Array(2 ** 23 + 1), [])', /OUT_OF_MEMORY/],
  ['vg.getParameteri(vg.createPath(0, VG.PATH_DATATYPE_F, 1, 0, 2e9, 2e9, 0), VG.PATH_NUM_SEGMENTS)', /^0$/],
  [
    'vg.setfv(VG.STROKE_DASH_PATTERN, [1, 1]), vg.setf(VG.STROKE_LINE_WIDTH, 1e9), vg.appendPathData(path, [VG.LINE_TO_ABS], [1e9, 8]), vg.drawPath(path, VG.STROKE_PATH)',
    /OUT_OF_MEMORY/,
  ],
])('%s', (statement, outcome) => expect(outcomeOf(statement)).toMatch(outcome));
