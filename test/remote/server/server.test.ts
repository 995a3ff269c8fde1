import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { createContext, readTrace, VG } from '../../../src/index.js';
import { startServer } from '../../../src/remote/server/server.js';
import { wireFunction } from '../../../src/remote/wire/functions.js';
import { jsonOf, Kind } from '../../../src/remote/wire/messages.js';
import { messageBytes } from '../../../src/remote/wire/writer.js';
import { expectFailure, queenvg } from '../../cli/run.js';
import { scratchFolder } from '../../scratch.js';
import { rawClient, serve } from '../servers.js';

const ONE = 0x3f800000;

const words = (...values) => new Uint8Array(Int32Array.from(values).buffer);
const call = (name, ...args) => [wireFunction(name).id, ...args];
const calls = (...list) => messageBytes(Kind.Calls, new Uint8Array(Int32Array.from(list.flat()).buffer));
const newPath = (handle, scale = ONE) => call('vgCreatePath', 0, VG.PATH_DATATYPE_S_8, scale, 0, 0, 0, -1, handle);
const fill = (...rgba) => calls(call('vgSetiv', VG.CLEAR_COLOR, 4, 16, ...rgba), call('vgClear', 0, 0, 8, 8));
const image = (handle) => call('vgCreateImage', VG.sRGBA_8888, 1000, 1000, 1, handle);
const blur = call('vgGaussianBlur', 1, 2, 0x41800000, 0x41800000, VG.TILE_PAD);
const ENDLESS_WORK = calls(image(1), image(2), ...Array(20_000).fill(blur));

async function ask(client, ...request) {
  client.socket.write(messageBytes(Kind.Ask, words(...call(...request))));
  return [...new Int32Array((await client.next()).body.slice().buffer)];
}

async function localServer(options = {}) {
  const server = await startServer({ socket: join(scratchFolder(), 'vg.sock'), hostThreads: 1, ...options });
  onTestFinished(() => server.close());
  return server;
}

async function admitted(server, hello?) {
  const client = rawClient(server.url);
  expect(jsonOf(await client.hello(hello))).toEqual({ protocol: 1 });
  return client;
}

describe('a client that checks nothing', () => {
  test("gets C's sticky errors, and a handle for a call that failed is just a bad one", async () => {
    const client = await admitted(await localServer());
    client.socket.write(calls(newPath(70, 0), call('vgDrawPath', 70, VG.FILL_PATH)));
    expect(await ask(client, 'vgGetError')).toEqual([VG.ILLEGAL_ARGUMENT_ERROR]);
    client.socket.write(calls(call('vgDestroyPath', 70)));
    expect(await ask(client, 'vgGetError')).toEqual([VG.BAD_HANDLE_ERROR]);
    client.socket.write(calls(newPath(70), call('vgDrawPath', 70, VG.FILL_PATH)));
    expect(await ask(client, 'vgGetError')).toEqual([VG.NO_ERROR]);
    for (const pointer of [-1, -2, 0]) {
      client.socket.write(calls(call('vgLoadMatrix', pointer)));
      expect(await ask(client, 'vgGetError')).toEqual([VG.ILLEGAL_ARGUMENT_ERROR]);
    }
  });

  test('gets results, outputs, strings and its own handles back', async () => {
    const client = await admitted(await localServer());
    client.socket.write(calls(call('vgCreatePaint', 900), call('vgSetPaint', 900, 3), call('vgDestroyPaint', 900)));
    expect(await ask(client, 'vgGetPaint', VG.FILL_PATH)).toEqual([900]);
    expect(await ask(client, 'vgCreateFont', 0, 901)).toEqual([901]);
    expect(await ask(client, 'vgCreateFont', -1, 902)).toEqual([0]);
    expect(await ask(client, 'vgGetf', VG.STROKE_LINE_WIDTH)).toEqual([ONE]);
    expect(await ask(client, 'vgGetString', VG.VERSION)).toEqual([3, 0x312e31]);
    expect(await ask(client, 'vgGetString', 0)).toEqual([-1]);
    expect(await ask(client, 'vgGetiv', 0, 1, 4, 4, 77)).toEqual([0, 4, 77]);
    client.socket.write(fill(1, 0, 0, 1));
    // Row 0 is on the surface and comes last; row 1 is off it, and stays as it was sent.
    expect(await ask(client, 'vgReadPixels', 8, 8, 5, 6, -4, VG.sRGBA_8888, 0, 7, 1, 2)).toEqual([
      0,
      8,
      5,
      0xff0000ff | 0,
    ]);
  });

  test("cannot name another client's objects", async () => {
    const server = await localServer();
    const [owner, other] = await Promise.all([admitted(server), admitted(server)]);
    owner.socket.write(calls(newPath(1)));
    expect(await ask(owner, 'vgGetPathCapabilities', 1)).toEqual([VG.PATH_CAPABILITY_ALL]);
    await ask(other, 'vgGetPathCapabilities', 1);
    expect(await ask(other, 'vgGetError')).toEqual([VG.BAD_HANDLE_ERROR]);
  });

  test('has every frame delivered and recorded, though it leaves without waiting', async () => {
    const file = join(scratchFolder(), 'app.vgtrace');
    const frames = [];
    const onFrame = async ({ number, width, data }) => {
      await setTimeout(20);
      frames.push([number, width, ...data.subarray(0, 4)]);
    };
    const server = await localServer({ record: () => file, onFrame });
    const { socket } = await admitted(server, { shown: { x: 1, y: 1, width: 2, height: 2 } });
    const present = messageBytes(Kind.Present);
    socket.end(Buffer.concat([fill(1, 0, 0, 1), present, calls(newPath(1, 0)), fill(0, 1, 0, 1), present, present]));
    await server.drained();
    expect(frames).toEqual([
      [1, 2, 255, 0, 0, 255],
      [2, 2, 0, 255, 0, 255],
      [3, 2, 0, 255, 0, 255],
    ]);

    expect(readFileSync(file, 'latin1')).not.toContain(server.token);
    const trace = readTrace(readFileSync(file));
    const vg = createContext(trace.options);
    trace.replay(vg);
    expect([trace.frames, ...vg.toRgba().subarray(0, 4)]).toEqual([3, 0, 255, 0, 255]);
  });
});

test('what a program presents is drawn, though it exits without closing', async () => {
  const corners = [];
  const server = await localServer({ onFrame: ({ data }) => void corners.push([...data.subarray(0, 4)]) });
  const program = `import { connect, VG } from 'queenvg';
    const vg = await connect(process.argv[1], { width: 2, height: 2 });
    vg.setfv(VG.CLEAR_COLOR, [0, 0, 1, 1]);
    vg.clear(0, 0, 2, 2);
    vg.present();`;
  await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program, server.url], {
    cwd: import.meta.dirname,
  });
  await server.drained();
  expect(corners).toEqual([[0, 0, 255, 255]]);
});

describe('a client is told why it is dropped, and another goes on', () => {
  const images = Array.from({ length: 200 }, (_, i) => [
    ...image(i + 1),
    ...call('vgClearImage', i + 1, 0, 0, 1000, 1000),
  ]);

  test.each([
    ['malformed calls', {}, calls([12_345]), /function 0x3039 is unknown/],
    ['an unknown message', {}, messageBytes(77), /kind 77/],
    ['a handle that is in use', {}, calls(newPath(1), newPath(1)), /handle 1 is not free/],
    ['an oversized message', { messageMiB: 1 }, words(2 ** 20 + 4, Kind.Calls), /the limit is 1048576/],
    ['an oversized read', { messageMiB: 1 }, calls(call('vgGetMatrix', 2 ** 21, 0)), /asks for 2097152 bytes/],
    ['a message that never ends', { workSeconds: 3 }, words(400, Kind.Calls, 0), /the limit of 3 s/],
    ['endless work', { workSeconds: 3 }, ENDLESS_WORK, /the limit of 3 s/],
    [
      'endless appetite',
      { memoryMiB: 256 },
      Buffer.concat([fill(1, 0, 0, 1), calls(...images)]),
      /the limit of 256 MiB/,
    ],
  ])('%s', async (_, limits, bytes, reason) => {
    const server = await localServer({ limits });
    const [culprit, bystander] = await Promise.all([admitted(server), admitted(server)]);
    culprit.socket.write(bytes);
    expect(await culprit.dropped()).toMatch(reason);
    expect(await ask(bystander, 'vgGetError')).toEqual([VG.NO_ERROR]);
  });

  test('before it is admitted', async () => {
    const server = await localServer({ limits: { clients: 1, workSeconds: 3 } });
    const reasonFor = async (hello) => jsonOf(await rawClient(server.url).hello(hello)).message;
    const silent = rawClient(server.url).dropped();
    expect(await reasonFor({ token: undefined })).toBe('the token is wrong');
    expect(await reasonFor({ protocol: 2 })).toBe('the protocol must be 1, not 2');
    expect(await reasonFor({ name: 'x'.repeat(5000) })).toMatch(/the limit is 4096/);
    expect(await reasonFor({ options: { width: -1 } })).toMatch(/width must be/);
    expect(await reasonFor({ shown: null })).toMatch(/shown must be/);
    expect(await silent).toBe('no Hello came within 3 s');
    await server.drained();
    await admitted(server);
    expect(await reasonFor({})).toMatch(/limit of 1 clients/);
  });
});

test("a viewer that opens after a client has gone gets that client's last frame, whatever else it called", async () => {
  const server = await localServer({ web: { port: 0 } });
  const { socket } = await admitted(server);
  const present = messageBytes(Kind.Present);
  const tidying = calls(newPath(1), call('vgDestroyPath', 1), call('vgFinish'));
  socket.end(Buffer.concat([fill(1, 0, 0, 1), present, fill(0, 1, 0, 1), present, tidying]));
  await server.drained();
  const page = new WebSocket(server.viewerUrl.replace('http', 'ws').replace('/?', '/frames?'));
  const [update] = await once(page, 'message');
  page.close();
  expect(JSON.parse(update).panels).toMatchObject([{ number: 2, fresh: true }]);
});

test('a picture for a viewer is not charged to the memory of a client that is near its limit', async () => {
  const frames = [];
  const onFrame = ({ width, reduction }) => void frames.push([width, reduction]);
  const server = await localServer({ limits: { memoryMiB: 256 }, onFrame });
  const client = await admitted(server, { options: { width: 7680, height: 4320, errors: 'record' } });
  for (let frame = 1; frame <= 2; frame++) {
    client.socket.write(messageBytes(Kind.Present));
    await expect.poll(() => frames.length, { timeout: 30_000 }).toBe(frame);
  }
  expect([frames[1], await ask(client, 'vgGetError')]).toEqual([[7680, 1], [VG.NO_ERROR]]);
});

test('a client is told whether anyone watches it', async () => {
  const server = await localServer({ web: { port: 0 } });
  const client = await admitted(server);
  const isWatched = async () => (client.socket.write(messageBytes(Kind.Sync)), jsonOf(await client.next()).watched);
  expect(await isWatched()).toBe(false);
  const page = new WebSocket(server.viewerUrl.replace('http', 'ws').replace('/?', '/frames?'));
  page.on('message', () => page.send('next'));
  await expect.poll(isWatched, { timeout: 30_000 }).toBe(true);
  page.close();
  await expect.poll(isWatched, { timeout: 30_000 }).toBe(false);
});

test('a client for which no process can be started is told so, and the next is served', async () => {
  const server = await localServer({ limits: { clients: 1 } });
  const { execPath } = process;
  process.execPath = join(scratchFolder(), 'no-node');
  const refusal = await rawClient(server.url)
    .hello()
    .finally(() => (process.execPath = execPath));
  expect([refusal.kind, jsonOf(refusal).message]).toEqual([
    Kind.Error,
    'the server could not start a process for this client',
  ]);
  await server.drained();
  await admitted(server);
});

describe('on a WebSocket', () => {
  async function opened(options) {
    const server = await localServer({ socket: undefined, web: { port: 0 } });
    const socket = new WebSocket(server.url);
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    return { socket, hello: messageBytes(Kind.Hello, { protocol: 1, token: server.token, options }) };
  }

  test('a ping is answered, but pongs do not queue for a peer that reads none', async () => {
    // Far more than the buffers of the sockets hold.
    const pings = 200_000;
    const { socket, hello } = await opened({ width: 1, height: 1 });
    let pongs = 0;
    socket.on('pong', () => pongs++).pause();
    const payload = Buffer.alloc(125);
    for (let ping = 0; ping < pings; ping++) socket.ping(payload);
    await promisify(socket.send).call(socket, hello);
    socket.resume();
    await once(socket, 'message');
    expect(pongs).toBeGreaterThan(0);
    expect(pongs).toBeLessThan(pings);
  });

  test('a long reply comes in pieces of at most 1 MiB', async () => {
    const [width, height, bytes] = [1024, 640, 4 * 1024 * 640];
    const { socket, hello } = await opened({ width, height });
    socket.send(hello);
    await once(socket, 'message');
    const sizes = [];
    socket.on('message', ({ length }) => sizes.push(length));
    const read = call('vgReadPixels', bytes, 0, 4 * width, VG.sRGBA_8888, 0, 0, width, height);
    socket.send(messageBytes(Kind.Ask, words(...read)));
    await expect.poll(() => sizes.reduce((sum, size) => sum + size, 0), { timeout: 30_000 }).toBeGreaterThan(bytes);
    expect(Math.max(...sizes)).toBe(2 ** 20);
  });
});

describe('queenvg serve', () => {
  test('listens on loopback, and wants its token and its own origin', async () => {
    const { url, viewer, stop } = await serve(['--port=0']);
    expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/);
    const { origin, search } = new URL(viewer);
    const statuses = await Promise.all(
      [viewer, origin, `${viewer}x`, `${origin}/package.json${search}`].map(async (page) => (await fetch(page)).status),
    );
    expect(statuses).toEqual([200, 401, 401, 404]);

    const upgrade = async (path, from) => {
      const socket = new WebSocket(origin.replace('http', 'ws') + path, { origin: from });
      return once(socket, 'open').then(
        () => socket.close() ?? 'open',
        ({ message }) => message.slice(-3),
      );
    };
    expect(await upgrade(`/frames${search}`, origin)).toBe('open');
    expect(await upgrade('/frames', origin)).toBe('401');
    expect(await upgrade(`/frames${search}`, 'http://elsewhere.example')).toBe('403');
    expect(await upgrade('/', 'null')).toBe('403');
    expect(await stop()).toBe(0);
  });

  test.runIf(process.platform === 'linux').each(['SIGINT', 'SIGKILL'])(
    'leaves no busy process after %s',
    async (signal) => {
      const server = await serve(['--socket', join(scratchFolder(), 'vg.sock'), '--max-seconds=600']);
      const { socket } = await admitted(server);
      const { pid } = server.child;
      const session = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim();
      const stateOfSession = () =>
        readFile(`/proc/${session}/stat`, 'utf8').then(
          (stat) => stat.split(' ')[2],
          () => 'Z',
        );
      socket.write(ENDLESS_WORK);
      await expect.poll(async () => (await setTimeout(300), stateOfSession()), { timeout: 30_000 }).toBe('R');
      await server.stop(signal);
      await expect.poll(stateOfSession, { timeout: 10_000 }).toBe('Z');
    },
  );

  test("keeps its socket to its owner, takes over a dead server's, and leaves a live one's alone", async () => {
    const folder = scratchFolder();
    const flags = ['--socket', join(folder, 'vg.sock')];
    const first = await serve(flags);
    expect([statSync(flags[1]).mode & 0o777, first.viewer]).toEqual([0o600, undefined]);
    expectFailure(queenvg(folder, 'serve', ...flags), /address already in use/);
    await first.stop('SIGKILL');
    await admitted(await serve(flags));
    expectFailure(queenvg(folder, 'serve', '--tls-key', 'key.pem'), /go together/);
  });
});
