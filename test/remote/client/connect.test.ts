import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { connect, ConnectionError, createContext, VG, VGError } from '../../../src/index.js';
import { scratchFolder } from '../../scratch.js';
import { newPath, SIZE, tigerScene } from '../../support/scenes.js';
import { capture } from '../capture.js';
import { serve } from '../servers.js';
import { digest, workout } from '../workout.js';
import { retainTiger } from '../../../src/cli/inputs/tiger.js';

let server;
beforeAll(async () => void (server = await serve(['--port=0', '--max-message=8'], { atEnd: () => undefined })));
afterAll(() => server.stop());

async function remote(options, url = server.url) {
  const vg = await connect(url, options);
  onTestFinished(() => vg.close());
  return vg;
}

const local = (options) => createContext({ ...options, hostThreads: 1 });

test.each([{}, { format: VG.sRGB_565, schedule: 'streamed', machine: 'paper' }])(
  'every pixel and every read is what it is locally, with %o',
  async (options) => {
    expect(workout(await remote({ ...SIZE, ...options }))).toEqual(workout(local({ ...SIZE, ...options })));
  },
);

test('so is the Tiger, over a Unix socket whose name needs escaping', async () => {
  const { url } = await serve(['--socket', join(scratchFolder(), 'a b#?%.sock')]);
  const options = { ...SIZE, region: { x: 30, y: 21, width: 100, height: 90 } };
  const [there, here] = [await remote(options, url), local(options)];
  for (const vg of [there, here]) tigerScene(vg);
  expect(digest(there.toPng())).toBe(digest(here.toPng()));
  const workItems = (vg) => vg.statistics().workItemsPerCore.reduce((sum, items) => sum + items);
  expect(workItems(there)).toBe(workItems(here));
});

test('a picture that is larger than any message goes there and back', async () => {
  const side = 1600;
  const vg = await remote({ width: side, height: side, format: VG.sRGBA_8888 });
  const pixels = Buffer.from(Uint32Array.from({ length: side * side }, (_, i) => i * 2654435761).buffer);
  vg.writePixels(pixels, -4 * side, VG.sABGR_8888, 0, 0, side, side);
  expect(pixels.equals(vg.toRgba())).toBe(true);
});

test('contexts that share use one connection, and outlive each other', async () => {
  const first = await remote({ width: 1, height: 1 });
  const second = createContext({ width: 2, height: 1, share: first });
  const image = first.createImage(VG.sRGBX_8888, 1, 1, VG.IMAGE_QUALITY_FASTER);
  second.setPixels(1, 0, image, 0, 0, 1, 1);
  expect([...first.toRgba()]).toEqual([0, 0, 0, 0]);
  first.close();
  expect([...second.toRgba()]).toEqual([0, 0, 0, 0, 0, 0, 0, 255]);
  second.close();
  expect(() => second.finish()).toThrow('the context is closed');
});

test('errors, getters, new objects and frames need no answer from the server; what does is an error, not a hang', async () => {
  const stopped = await serve(['--port=0']);
  const vg = await remote({ ...SIZE, timeout: 3 }, stopped.url);
  stopped.child.kill('SIGSTOP');
  onTestFinished(() => void stopped.child.kill('SIGCONT'));
  const path = newPath(vg);
  vg.appendPathData(path, [VG.MOVE_TO_ABS, VG.LINE_TO_ABS], [0, 0, 3, 4]);
  expect(vg.pathLength(path, 0, 2)).toBe(5);
  expect(() => vg.drawPath(path, 0)).toThrow(VGError);
  vg.drawPath(path, VG.STROKE_PATH);
  vg.present();
  expect(() => vg.finish()).toThrow(/no answer for 3 s/);
});

test('paths that have not changed are not sent again', () => {
  const packets = capture(SIZE, (vg) => {
    const draw = retainTiger(vg);
    for (let frame = 0; frame < 2; frame++) {
      draw();
      vg.present();
    }
  });
  const total = packets.reduce((sum, { length }) => sum + length, 0);
  expect(packets.at(-2).length).toBeLessThan(total / 3);
});

test('a call that runs out of memory on the server is reported by the next that waits, and the client goes on', async () => {
  const vg = await remote({ width: 1, height: 1 });
  for (let i = 0; i < 5; i++) vg.createImage(VG.sRGBA_8888, 16_384, 16_384, VG.IMAGE_QUALITY_FASTER);
  expect(() => vg.finish()).toThrow(expect.objectContaining({ code: VG.OUT_OF_MEMORY_ERROR, call: 'createImage' }));
  expect([...vg.toRgba()]).toEqual([0, 0, 0, 0]);
});

test('frames that are made in a rush all arrive, though the program then does nothing', async () => {
  const vg = await remote({ width: 1, height: 1, name: 'rush' });
  for (let frame = 0; frame < 37; frame++) vg.present();
  const page = new WebSocket(server.viewer.replace('http', 'ws').replace('/?', '/frames?'));
  onTestFinished(() => page.close());
  let shown;
  page.on('message', (data, isBinary) => {
    if (!isBinary) shown = JSON.parse(data).panels.find(({ name }) => name === 'rush')?.number;
    page.send('next');
  });
  await expect.poll(() => shown, { timeout: 30_000 }).toBe(37);
});

test('a server that dies is a ConnectionError that does not give the token away', async () => {
  const doomed = await serve(['--port=0']);
  const vg = await remote(SIZE, doomed.url);
  await doomed.stop('SIGKILL');
  expect(() => vg.finish()).toThrow(ConnectionError);
  expect(() => vg.toRgba()).toThrow(/^ws:\/\/127.0.0.1:\d+\/: the (server closed|connection)/);
  await expect(connect(doomed.url, SIZE)).rejects.toThrow(/^ws:\/\/127.0.0.1:\d+\/: .*ECONNREFUSED/);
});

test('a wrong URL, token or option says so', async () => {
  await expect(connect(server.viewer, SIZE)).rejects.toThrow('must start with ws://');
  await expect(connect(server.url.split('?')[0], SIZE)).rejects.toThrow('must end with ?token=');
  await expect(connect(`${server.url}x`, SIZE)).rejects.toThrow('the token is wrong');
  await expect(connect(server.url, { width: 0, height: 1 })).rejects.toThrow(RangeError);
  await expect(connect(server.url, { ...SIZE, schedule: 'none' })).rejects.toThrow(/schedule/);
});
