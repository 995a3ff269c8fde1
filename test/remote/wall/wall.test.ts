import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { covers } from '../../../src/driver/rects.js';
import { ConnectionError, connectWall, createContext, VG } from '../../../src/index.js';
import { startServer } from '../../../src/remote/server/server.js';
import { planWall } from '../../../src/remote/wall/layout.js';
import { expectFailure, queenvg, readPicture } from '../../cli/run.js';
import { scratchFolder } from '../../scratch.js';
import { Random, SIZE, tigerScene } from '../../support/scenes.js';
import { serve, start } from '../servers.js';
import { digest, workout } from '../workout.js';

/** Unequal, at odd places, with bezels and a margin. */
const SCREENS = [
  { x: 0, y: 0, width: 97, height: 70 },
  { x: 104, y: 3, width: 99, height: 67 },
  { x: 11, y: 77, width: 180, height: 72 },
];

const local = (options = {}) => createContext({ ...SIZE, ...options, hostThreads: 1 });

async function wallOf(urls, options = {}) {
  const vg = await connectWall({ ...SIZE, tiles: urls.map((url, i) => ({ url, ...SCREENS[i] })) }, options);
  onTestFinished(() => vg.close());
  return vg;
}

test('every pixel of a layout is held by a server, gaps included', () => {
  const random = new Random(2);
  const whole = (most) => Math.floor(random.between(0, most));
  for (let round = 0; round < 30; round++) {
    const tile = () => ({
      url: 'ws://127.0.0.1/?token=t',
      x: whole(10),
      y: whole(10),
      width: 1 + whole(6),
      height: 1 + whole(6),
    });
    const { shares } = planWall({ width: 16, height: 16, tiles: Array.from({ length: 1 + whole(5) }, tile) });
    expect(shares.every(({ held, shown }) => covers(held, shown))).toBe(true);
    const pixels = Array.from({ length: 256 }, (_, i) => ({ x: i % 16, y: i >> 4, width: 1, height: 1 }));
    expect(pixels.filter((pixel) => !shares.some(({ held }) => covers(held, pixel)))).toEqual([]);
  }
});

test.each([{}, { format: VG.sRGB_565 }, { format: VG.lRGBA_8888 }])(
  'the stitched pixels, and reads and copies across tiles, are the local ones with %o',
  async (options) => {
    const { url } = await serve(['--port=0']);
    const vg = await wallOf([url, url, url], options);
    expect(workout(vg)).toEqual(workout(local(options)));
    expect(() => vg.resizeSurfaceQVG(VG.INVALID_HANDLE, 9, 9)).toThrow('cannot be resized');
    expect(() => createContext({ ...SIZE, share: vg })).toThrow('share cannot be a wall');
  },
);

test('a wall goes on without a server, and brings it up to date when it comes back', async () => {
  const flags = ['--socket', join(scratchFolder(), 'vg.sock')];
  const env = { QUEENVG_TOKEN: 'the same each time' };
  const [steady, fickle] = await Promise.all([serve(['--port=0']), serve(flags, { env })]);
  const notices = [];
  const [vg, twin] = [await wallOf([steady.url, fickle.url], { onNotice: (notice) => notices.push(notice) }), local()];
  for (const each of [vg, twin]) workout(each);

  await fickle.stop('SIGKILL');
  for (const each of [vg, twin]) {
    each.setiv(VG.SCISSOR_RECTS, [20, 40, 160, 90]);
    each.seti(VG.SCISSORING, VG.TRUE);
    tigerScene(each);
    each.present();
  }
  expect(notices).toEqual([expect.stringMatching(/vg.sock: .*the wall goes on without it/)]);
  const topLeft = (pixels) => digest(pixels.subarray(4 * 30 * SIZE.width).subarray(0, 4 * 97));
  expect(topLeft(vg.toRgba())).toBe(topLeft(twin.toRgba()));

  const returned = await serve(flags, { env });
  await vi.waitUntil(() => notices.length === 2, 30_000);
  expect(notices[1]).toMatch(/back, and up to date/);
  expect(digest(vg.toRgba())).toBe(digest(twin.toRgba()));

  // A wall whose picture is still notices too.
  await Promise.all([steady.stop(), returned.stop()]);
  await vi.waitUntil(() => notices.length === 4, 30_000);
  expect(() => vg.present()).toThrow(ConnectionError);
});

test('queenvg wall shows each frame on every screen, and none gets ahead', async () => {
  const folder = scratchFolder();
  const shown = [];
  const onFrame = async ({ number, width, height, data }) => {
    shown.push({ number, width, height, data });
    if (width === SCREENS[0].width) await new Promise((resolve) => setTimeout(resolve, 100));
  };
  const server = await startServer({ socket: join(folder, 'vg.sock'), hostThreads: 1, onFrame });
  onTestFinished(() => server.close());
  const layout = { tiles: SCREENS.map((screen) => ({ url: server.url, ...screen })) };
  writeFileSync(join(folder, 'wall.json'), `\ufeff${JSON.stringify(layout)}`);
  expect(await start(['wall', 'wall.json', '--frames=8', '--fps=1000'], { cwd: folder }).exited).toBe(0);
  await server.drained();
  expect(shown).toHaveLength(8 * SCREENS.length);
  // A slow screen still has the frame before in hand when the next is presented.
  shown.forEach(({ number }, i) => expect(Math.abs(number - 1 - Math.floor(i / 3))).toBeLessThanOrEqual(1));

  queenvg(folder, 'render', 'tiger', '-o', 'tiger.png', `--width=${SIZE.width}`, `--height=${SIZE.height}`);
  const whole = readPicture(folder, 'tiger.png');
  for (const { x, y, width, height } of SCREENS) {
    const { data } = shown.find((frame) => frame.width === width);
    const expected = Array.from({ length: width * height }, (_, i) =>
      whole.at(x + (i % width), y + Math.floor(i / width)),
    );
    expect(digest(data)).toBe(digest(Uint8Array.from(expected.flat())));
  }
});

test('a wrong layout says what is wrong', () => {
  const folder = scratchFolder();
  const run = (layout) => (
    writeFileSync(join(folder, 'w.json'), JSON.stringify(layout)),
    queenvg(folder, 'wall', 'w.json')
  );
  const tile = { url: `unix://${folder}/absent.sock?token=t`, ...SCREENS[0] };
  expectFailure(run(null), /'w.json': a layout must have a list of 1 to 256 tiles/);
  expectFailure(run({ tiles: [tile, { ...tile, height: 0 }] }), /tiles\[1\].height must be/);
  expectFailure(run({ tiles: [{ ...tile, x: '0' }] }), /tiles\[0\].x must be a number, without quotes/);
  expectFailure(run({ bezel: 9, tiles: [tile] }), /has "bezel", but its fields are/);
  expectFailure(run({ width: 50, tiles: [tile] }), /width must be a whole number from 97/);
  expectFailure(run({ tiles: [tile] }), /absent.sock: the connection failed/);
  expectFailure(queenvg(folder, 'wall'), /either a layout file or --demo/);
});
