import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { createContext, ProtocolError, readTrace, record, VG } from '../../../src/index.js';
import { BUILT_CLI, expectFailure, queenvg, readPicture } from '../../cli/run.js';
import { scratchFolder } from '../../scratch.js';
import { Random, SIZE, tigerScene } from '../../support/scenes.js';
import { digest, workout } from '../workout.js';

function recorded(options, program, folder = scratchFolder()) {
  const file = join(folder, 'app.vgtrace');
  const vg = record(file, { hostThreads: 1, ...options });
  const result = program(vg);
  const pixels = vg.toRgba();
  vg.close();
  return { bytes: readFileSync(file), pixels, result };
}

function replayed(bytes, options?) {
  const trace = readTrace(bytes);
  const vg = createContext({ ...trace.options, hostThreads: 1 });
  trace.replay(vg, options);
  const pixels = vg.toRgba();
  vg.close();
  return pixels;
}

function flash(vg, ...colours) {
  for (const colour of colours) {
    vg.setfv(VG.CLEAR_COLOR, colour);
    vg.clear(0, 0, vg.width, vg.height);
    vg.present();
  }
}

test.each([{}, { format: VG.sRGB_565, tolerance: 0.5 }, { coverageMix: 'linear' }])(
  'a replay draws the pixels that the program did, with %o',
  (options) => {
    const { bytes, pixels, result } = recorded({ ...SIZE, ...options }, workout);
    expect(result).toEqual(workout(createContext({ ...SIZE, ...options, hostThreads: 1 })));
    expect(digest(replayed(bytes))).toBe(digest(pixels));
  },
);

test('the calls of a context that shares are recorded too, and those that fail are not', () => {
  const { bytes, pixels } = recorded({ width: 2, height: 1, errors: 'record' }, (vg) => {
    const other = createContext({ width: 1, height: 1, share: vg });
    const image = other.createImage(VG.sRGBA_8888, 1, 1, VG.IMAGE_QUALITY_FASTER);
    flash(other, [0, 1, 0, 1]);
    other.getPixels(image, 0, 0, 0, 0, 1, 1);
    other.close();
    vg.createImage(VG.sRGBA_8888, -1, 1, 0);
    vg.setPixels(1, 0, image, 0, 0, 1, 1);
    vg.present();
  });
  expect([...pixels]).toEqual([0, 0, 0, 0, 0, 255, 0, 255]);
  expect(replayed(bytes)).toEqual(pixels);
});

test('a recording in format 1 opens for ever', () => {
  const bytes = Buffer.from(readFileSync(join(import.meta.dirname, 'format-1.vgtrace')));
  expect([...replayed(bytes)]).toEqual([255, 0, 0, 255, 0, 0, 255, 255, 1, 2, 3, 255]);
});

test('any truncation or corruption is refused before anything is drawn', () => {
  const { bytes } = recorded({ width: 40, height: 40 }, (vg) => flash(vg, [1, 0, 0, 1], [0, 1, 0, 1]));
  const random = new Random(5);
  for (let at = 0; at < bytes.length; at++) {
    expect(() => readTrace(bytes.subarray(0, at))).toThrow(/truncated|not a .vgtrace/);
    expect(() => readTrace(bytes.with(at, bytes[at] ^ (1 << random.between(0, 8))))).toThrow(ProtocolError);
  }
  expect(() => readTrace(bytes.with(8, 2))).toThrow('format version 2, but this release reads 1');
});

test('a program that exits without closing leaves a whole recording', () => {
  const folder = scratchFolder();
  const program = `import { record, VG } from '${pathToFileURL(join(BUILT_CLI, '../index.js'))}';
    const vg = record('app.vgtrace', { width: 1, height: 1 });
    vg.setfv(VG.CLEAR_COLOR, [0, 0, 1, 1]);
    vg.clear(0, 0, 1, 1);`;
  execFileSync(process.execPath, ['--input-type=module', '-e', program], { cwd: folder });
  expect([...replayed(readFileSync(join(folder, 'app.vgtrace')))]).toEqual([0, 0, 255, 255]);
});

test('impossible options leave an earlier recording alone', () => {
  const file = join(scratchFolder(), 'old.vgtrace');
  writeFileSync(file, 'precious');
  expect(() => record(file, { width: 0, height: 1 })).toThrow(RangeError);
  expect(readFileSync(file, 'utf8')).toBe('precious');
});

test('render draws the last frame that was presented, or the one asked for', () => {
  const folder = scratchFolder();
  const program = (vg) => {
    flash(vg, [1, 0, 0, 1], [0, 1, 0, 1]);
    vg.setfv(VG.CLEAR_COLOR, [0, 0, 0, 1]);
    vg.clear(0, 0, 9, 9);
  };
  const { bytes } = recorded({ width: 5, height: 3 }, program, folder);
  const render = (...flags) => queenvg(folder, 'render', 'app.vgtrace', '-o', 'out.png', ...flags);
  render();
  expect(readPicture(folder, 'out.png').at(4, 2)).toEqual([0, 255, 0, 255]);
  render('--frames=1');
  expect(readPicture(folder, 'out.png').at(4, 2)).toEqual([255, 0, 0, 255]);
  expectFailure(render('--frames=3'), /ends at frame 2/);
  expectFailure(render('--width=10'), /recorded at 5x3/);
  writeFileSync(join(folder, 'app.vgtrace'), bytes.subarray(0, -20));
  expectFailure(render(), /cannot read 'app.vgtrace': the recording is truncated/);
});

test('sim, scale and accuracy take a recording', () => {
  const folder = scratchFolder();
  const frame = (vg) => (tigerScene(vg), vg.present());
  recorded({ width: 64, height: 48 }, (vg) => [frame(vg), frame(vg)], folder);
  const figures = (...args) => JSON.parse(queenvg(folder, ...args, 'app.vgtrace', '--json').stdout);
  const [one, two] = [figures('sim', '--frames=1'), figures('sim')];
  expect(two.cycles / one.cycles).toBeCloseTo(2, 1);
  expect(two.fps / one.fps).toBeCloseTo(1, 1);
  expect(figures('scale', '--frames=1')).toMatchObject({ input: 'app.vgtrace', width: 64, height: 48 });
  const [aliased, faster, better] = figures('accuracy').qualities.map(({ psnr }) => psnr);
  expect(faster).toBeGreaterThan(aliased);
  expect(better).toBeGreaterThan(faster);
}, 180_000);

test('a program that is killed leaves every frame that it presented', () => {
  const cwd = scratchFolder();
  const program = `
    import { record, VG } from '${pathToFileURL(join(BUILT_CLI, '../index.js')).href}';
    const vg = record('app.vgtrace', { width: 1, height: 1 });
    for (const colour of [[1, 0, 0, 1], [0, 1, 0, 1]]) {
      vg.setfv(VG.CLEAR_COLOR, colour);
      vg.clear(0, 0, 1, 1);
      vg.present();
    }
    process.kill(process.pid, 'SIGKILL');`;
  expect(spawnSync(process.execPath, ['--input-type=module', '-e', program], { cwd }).signal).toBe('SIGKILL');
  expect([...replayed(readFileSync(join(cwd, 'app.vgtrace')))]).toEqual([0, 255, 0, 255]);
});
