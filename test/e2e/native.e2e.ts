/** C programs, built against the SDK under AddressSanitizer and run with `queenvg run`. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { messagesOfTrace } from '../../src/remote/trace/file.js';
import { readTrace } from '../../src/remote/trace/replay.js';
import { Kind } from '../../src/remote/wire/messages.js';
import { BUILT_CLI, expectFailure, queenvg, readPicture } from '../cli/run.js';
import { scratchFolder } from '../scratch.js';

const CLI = join(BUILT_CLI, 'main.js');
const SANITISED = '-g -O1 -fsanitize=address -Wall -Werror';
const TESTS = ['calls', 'egl', 'windows', 'many_paths', 'orphan', 'tidy', 'interrupted', 'opaque', 'modified'];
const FIRST = 'out/frame-00001.png';
const [BLACK, WHITE, BLUE] = [
  [0, 0, 0, 255],
  [255, 255, 255, 255],
  [0, 0, 255, 255],
];

let built: string;
const program = (name) => join(built, name);
const runArguments = (flags, ...command) => ['run', '--sdk', join(built, 'sdk'), ...flags, '--', ...command];
const run = (folder, flags, ...command) => queenvg(folder, ...runArguments(flags, ...command));
const expectSuccess = ({ status, stderr }) => expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
const drawClock = (folder, ...flags) => expectSuccess(run(folder, flags, program('clock'), '3:00:30'));

beforeAll(() => {
  // On arm64 the search for leaks takes seconds at every exit, so only the test of teardown has it.
  process.env.ASAN_OPTIONS = 'detect_leaks=0';
  built = fs.mkdtempSync(join(tmpdir(), 'queenvg-'));
  const shell = (script) =>
    execFileSync('sh', ['-ec', script], { cwd: built, env: { ...process.env, CFLAGS: SANITISED, CLI } });
  fs.cpSync(join(import.meta.dirname, '../../examples/c'), built, { recursive: true });
  fs.cpSync(join(import.meta.dirname, 'c'), built, { recursive: true });
  shell(`node "$CLI" sdk sdk
    CPATH=sdk/include LIBRARY_PATH=sdk/lib make
    flags=$(PKG_CONFIG_PATH="$PWD/sdk/lib/pkgconfig" pkg-config --cflags --libs openvg)
    for name in ${TESTS.join(' ')}; do cc $CFLAGS $name.c -o $name $flags -pthread; done`);
  return () => fs.rmSync(built, { recursive: true });
});

/** Starts a command, and waits until it has printed something that matches. */
async function launch(args, sign: RegExp) {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, TMPDIR: scratchFolder() } });
  const closed = once(child, 'close');
  onTestFinished(async () => void (child.kill(), await closed));
  let output = '';
  const match = await new Promise<RegExpExecArray>((resolve, reject) => {
    const listen = (chunk) => sign.test((output += chunk)) && resolve(sign.exec(output)!);
    child.stdout.on('data', listen);
    child.stderr.on('data', listen);
    void closed.then(() => reject(new Error(output)));
  });
  return { child, match, closed, output: () => output };
}

async function serve() {
  const { child, match } = await launch(['serve', '--socket', join(scratchFolder(), 'server')], /unix:\S+(?=\n)/);
  return { child, url: match[0] };
}

describe('the library', () => {
  test('passes the checks of OpenVG calls', () => expectSuccess(run(built, [], program('calls'))));

  test('passes the checks of EGL, and leaks nothing', () => {
    const args = runArguments([], 'env', 'ASAN_OPTIONS=detect_leaks=1', program('egl'));
    expectSuccess(spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8' }));
  });

  test('draws the Raspberry Pi clock', () => {
    const folder = scratchFolder();
    drawClock(folder, '--size', '220x220', '--frames', 'out');
    const { at } = readPicture(folder, FIRST);
    expect([at(2, 2), at(60, 110), at(150, 110), at(110, 172)]).toEqual([
      [51, 51, 102, 255],
      WHITE,
      BLACK,
      [208, 32, 32, 255],
    ]);
  });

  test('stamps an image that another thread drew', () => {
    const folder = scratchFolder();
    expectSuccess(run(folder, ['--size', '128x64', '--frames', 'out'], program('stamps')));
    const { at } = readPicture(folder, FIRST);
    expect(at(0, 0)).toEqual([0, 0, 102, 255]);
    expect(at(22, 22)[1]).toBeGreaterThan(245);
    expect(at(64 + 22, 22)).toEqual(at(22, 22));
  });

  test('stacks, turns, moves and fades dispmanx windows', () => {
    const folder = scratchFolder();
    expectSuccess(run(folder, ['--size', '8x8', '--frames', 'out'], program('windows')));
    const [one, two, three, four] = fs
      .readdirSync(join(folder, 'out'))
      .map((name) => readPicture(folder, `out/${name}`).at);
    expect([one(1, 1), two(0, 0), two(1, 1), two(2, 2)]).toEqual([BLUE, BLUE, BLACK, [255, 0, 0, 255]]);
    expect([three(2, 2), three(6, 2)]).toEqual([BLUE, [51, 0, 204, 255]]);
    expect([four(6, 2), four(0, 7)]).toEqual([BLUE, [255, 0, 0, 128]]);
  });

  test.each([
    { way: 'in place', flags: [] },
    { way: 'composed, for a recording', flags: ['--record', 'a.vgtrace'] },
  ])('shows a window whose alpha is to be ignored: $way', ({ flags }) => {
    const folder = scratchFolder();
    fs.writeFileSync(join(folder, 'fb'), '');
    const outputs = ['--size', '1x1', '--frames', 'out', '--framebuffer', 'fb', ...flags];
    expectSuccess(run(folder, [...outputs, '--max-frames', '1'], program('opaque')));
    expect([readPicture(folder, FIRST).at(0, 0), [...fs.readFileSync(join(folder, 'fb'))]]).toEqual([
      BLUE,
      [255, 0, 0, 255],
    ]);
    expectSuccess(run(folder, outputs, program('opaque')));
    expect(readPicture(folder, 'out/frame-00002.png').at(0, 0)).toEqual([0, 0, 255, 51]);
  });

  test('makes 10,000 paths and paints with a handful of round trips, and its recording draws the same', () => {
    const folder = scratchFolder();
    expectSuccess(
      run(folder, ['--size', '100x100', '--frames', 'out', '--record', 'a.vgtrace'], program('many_paths')),
    );
    const messages = messagesOfTrace(fs.readFileSync(join(folder, 'a.vgtrace')));
    expect(messages.filter(({ kind }) => kind === Kind.Ask)).toHaveLength(3);
    const expected = Array.from({ length: 10_000 }, (_, i) => [i % 100, 99 - Math.floor(i / 100), 0, 255]).flat();
    expect([...readPicture(folder, FIRST).data]).toEqual(expected);
    expectSuccess(queenvg(folder, 'render', 'a.vgtrace', '-o', 'replay.png'));
    expect([...readPicture(folder, 'replay.png').data]).toEqual(expected);
  });

  test("modifies a path's coordinates with one round trip, until it is cleared", () => {
    const folder = scratchFolder();
    expectSuccess(run(folder, ['--size', '8x8', '--record', 'a.vgtrace'], program('modified')));
    const messages = messagesOfTrace(fs.readFileSync(join(folder, 'a.vgtrace')));
    expect(messages.filter(({ kind }) => kind === Kind.Ask).length).toBeLessThan(10);
  });

  test('says how to start a program that has no renderer', () => {
    expect(spawnSync(program('egl'), { encoding: 'utf8' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('queenvg run -- PROGRAM'),
    });
  });

  test('fails with a message when its renderer is killed', async () => {
    const { child, closed, output } = await launch(runArguments(['--size', '8x8'], program('orphan')), /drawing/);
    child.kill('SIGKILL');
    await closed;
    expect(output()).toMatch(/libOpenVG: the renderer has gone.*\nfailed cleanly\n$/);
  });

  test('fails with a message when a server is killed', async () => {
    const server = await serve();
    const flags = ['--size', '8x8', '--server', server.url];
    const { closed, output } = await launch(runArguments(flags, program('orphan')), /drawing/);
    server.child.kill('SIGKILL');
    expect(await closed).toEqual([2, null]);
    expect(output()).toMatch(/libOpenVG: the renderer has gone.*\nfailed cleanly\nqueenvg: .*server/);
  });
});

describe('queenvg run', () => {
  test('draws the same on a server and on a wall', async () => {
    const folder = scratchFolder();
    const [left, right] = await Promise.all([serve(), serve()]);
    const tiles = [left, right].map(({ url }, i) => ({ url, x: 50 * i, y: 0, width: 50, height: 80 }));
    fs.writeFileSync(join(folder, 'wall.json'), JSON.stringify({ tiles }));
    const frameWith = (name, ...flags) => {
      drawClock(folder, '--frames', name, ...flags);
      return readPicture(folder, `${name}/frame-00001.png`).data;
    };
    const local = frameWith('local', '--size', '100x80');
    expect(frameWith('server', '--size', '100x80', '--server', left.url)).toEqual(local);
    expect(frameWith('wall', '--wall', 'wall.json')).toEqual(local);
  });

  test.each([
    { depth: 32, background: [102, 51, 51, 255], hour: BLACK },
    { depth: 16, background: [0x31ac & 255, 0x31ac >> 8], hour: [0, 0] },
  ])('writes a framebuffer of $depth bits', ({ depth, background, hour }) => {
    const folder = scratchFolder();
    fs.writeFileSync(join(folder, 'fb'), '');
    drawClock(folder, '--size', '220x220', '--framebuffer', 'fb', '--depth', String(depth));
    const bytes = fs.readFileSync(join(folder, 'fb'));
    const at = (x, y) => [...bytes.subarray(((220 * y + x) * depth) / 8).subarray(0, depth / 8)];
    expect([bytes.length, at(0, 0), at(110, 60)]).toEqual([(220 * 220 * depth) / 8, background, hour]);
  });

  test('sends frames to a page', async () => {
    const { match } = await launch(
      runArguments(['--size', '32x32', '--view'], program('clock')),
      /http(:\S+)\/(\?\S+)\n/,
    );
    const page = new WebSocket(`ws${match[1]}/frames${match[2]}`);
    await new Promise((resolve) =>
      page.on('message', (data: Buffer) => (data.length >= 4 * 32 * 32 ? resolve(data) : page.send('more'))),
    );
    expect(page.readyState).toBe(WebSocket.OPEN);
    page.terminate();
  });

  test('stops an endless program after --max-frames', () => {
    const folder = scratchFolder();
    expectSuccess(run(folder, ['--size', '8x8', '--frames', 'out', '--max-frames', '3'], program('clock')));
    expect(fs.readdirSync(join(folder, 'out'))).toHaveLength(3);
  });

  test('cuts off a program that outlives the script which started it', () => {
    const result = run(scratchFolder(), ['--size', '8x8', '--max-frames', '3'], 'sh', '-c', `${program('orphan')}; :`);
    expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining('the renderer has gone') });
  });

  test('leaves only whole frames after Ctrl-C', async () => {
    const out = join(scratchFolder(), 'out');
    const { child, closed } = await launch(runArguments(['--frames', out], program('orphan')), /drawing/);
    await vi.waitUntil(() => fs.readdirSync(out).length > 0, 50_000);
    child.kill('SIGINT');
    expect(await closed).toEqual([null, 'SIGINT']);
    const widths = fs.readdirSync(out).map((name) => readPicture(out, name).width);
    expect(new Set(widths)).toEqual(new Set([1920]));
  });

  test('lets a program that it stops tear down from its signal handler', () => {
    const folder = scratchFolder();
    const result = run(folder, ['--size', '8x8', '--record', 'a.vgtrace', '--max-frames', '2'], program('tidy'));
    expect(result).toMatchObject({ status: 0, stdout: 'tidied\n', stderr: '' });
    expect(readTrace(fs.readFileSync(join(folder, 'a.vgtrace'))).frames).toBe(2);
  });

  test.each(['draw', 'query'])('survives a signal handler that starts in the middle of a %s', (call) => {
    const folder = scratchFolder();
    expectSuccess(run(folder, ['--size', '1x1', '--frames', 'out'], program('interrupted'), call));
    expect(readPicture(folder, FIRST).at(0, 0)).toEqual(BLUE);
  });

  test('passes on arguments, exit statuses and signals', async () => {
    expect(run(built, [], 'sh', '-c', 'echo "$1"; exit 7', 'sh', '--view $x')).toMatchObject({
      status: 7,
      stdout: '--view $x\n',
    });
    expect(run(built, [], 'sh', '-c', 'kill -TERM $$').signal).toBe('SIGTERM');
    expect(run(built, [], 'sh', '-c', 'kill -KILL $$').status).toBe(137);
    const script = 'trap "exit 5" INT; echo ready; while :; do sleep 0.1; done';
    const { child, closed } = await launch(runArguments([], 'sh', '-c', script), /ready/);
    child.kill('SIGINT');
    expect(await closed).toEqual([5, null]);
  });

  test('builds a library of its own when it is given none', () => {
    const env = { ...process.env, XDG_CACHE_HOME: scratchFolder() };
    const { stdout } = spawnSync(process.execPath, [CLI, 'run', '--', 'sh', '-c', 'ls "${LD_LIBRARY_PATH%%:*}"'], {
      env,
    });
    expect(String(stdout)).toMatch('libbrcmEGL.so');
  });

  test.each([
    [[], './missing', /cannot run '.\/missing': there is no such program/],
    [['--size', '9'], 'true', /--size.*800x480/],
    [['--framebuffer', 'missing'], 'true', /cannot show frames on 'missing': no such file/],
    [['--record', 'clock.c'], 'true', /must end in .vgtrace/],
    [['--record', 'missing/a.vgtrace'], 'true', /cannot write 'missing\/a.vgtrace'/],
  ])('refuses %j %s', (flags, command, cause) => expectFailure(run(built, flags, command), cause));
});

describe('queenvg sdk', () => {
  test("leaves another implementation's files alone", () => {
    const folder = scratchFolder();
    fs.mkdirSync(join(folder, 'lib'));
    fs.writeFileSync(join(folder, 'lib/libEGL.so'), 'theirs');
    expectFailure(queenvg(folder, 'sdk', '.'), /libEGL.so' is not QueenVG's/);
    expect(fs.readFileSync(join(folder, 'lib/libEGL.so'), 'utf8')).toBe('theirs');
  });

  test('leaves nothing behind after Ctrl-C', async () => {
    const [cwd, TMPDIR] = [scratchFolder(), scratchFolder()];
    const child = spawn(process.execPath, [CLI, 'sdk', 'sdk'], {
      cwd,
      env: { ...process.env, TMPDIR },
      detached: true,
    });
    await vi.waitUntil(() => fs.readdirSync(TMPDIR).some((name) => name.startsWith('cc')), 50_000);
    process.kill(-child.pid, 'SIGINT');
    expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
    expect([...fs.readdirSync(cwd), ...fs.readdirSync(TMPDIR)]).toEqual([]);
  });

  test.each([
    ['are strict C99', '#include <VG/vgext.h>\n#include <EGL/eglext.h>\n#include <GLES/gl.h>\n#include <bcm_host.h>\n'],
    ["bring in what the Pi's do", '#include <EGL/egl.h>\nVC_RECT_T rect; void (*release)(void *) = free;\n'],
  ])('has headers that %s', (_, input) => {
    const flags = ['-std=c99', '-pedantic-errors', '-fsyntax-only', '-Isdk/include', '-xc', '-'];
    expectSuccess(spawnSync('cc', flags, { cwd: built, input, encoding: 'utf8' }));
  });
});
