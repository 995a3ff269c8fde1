/** `queenvg run`: runs a C program against libOpenVG, and sends its frames where the flags say. */
import { accessSync, constants as fileModes, existsSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Size } from '../../scene/bounds.js';
import { encodePng } from '../../codec/png.js';
import { MAX_REGION_SIDE } from '../../driver/renderer.js';
import { MAX_CORES } from '../../gpgpu-sim/machine.js';
import { replaceFile } from '../../native/replace-file.js';
import { imageOf, type Output } from '../../native/run/frame.js';
import { modeOfDevice, openFramebuffer } from '../../native/run/framebuffer.js';
import type { Screen } from '../../native/run/host.js';
import { type Ending, runProgram } from '../../native/run/program.js';
import { cachedSdk, LIBRARY } from '../../native/sdk/build.js';
import { addressOf } from '../../remote/client/address.js';
import { connect } from '../../remote/client/connect.js';
import { connectWall } from '../../remote/wall/connect-wall.js';
import { layoutOf, planWall, type WallLayout } from '../../remote/wall/layout.js';
import { createContext } from '../../vg-api/create-context.js';
import { attempt, makeFolder, readInput } from '../files.js';
import { decimalNumber, wholeNumber } from '../flag-values.js';
import { RECORDING_NAMES } from '../inputs/input.js';
import { uninterrupted } from '../interruption.js';
import { printError } from '../terminal.js';

interface RunFlags {
  readonly view?: boolean;
  readonly port: number;
  readonly frames?: string;
  readonly maxFrames?: number;
  readonly record?: string;
  readonly server?: string;
  readonly wall?: string;
  readonly framebuffer?: string;
  readonly depth: string;
  readonly size?: Size;
  readonly fps?: number;
  readonly hostThreads?: number;
  readonly tolerance?: number;
  readonly sdk?: string;
}

const DEFAULT_SIZE: Size = { width: 1920, height: 1080 };
const WATCHED_FPS = 60;

export function define(command: Command): void {
  command
    .description('run a C program that uses OpenVG and EGL')
    .usage('[options] -- <program> [arguments...]')
    .argument('<program...>', 'the program and its arguments')
    .option('--view', 'show the frames on a web page')
    .option('--port <port>', "the page's port; 0 takes any", wholeNumber(0, 65_535), 0)
    .option('--frames <folder>', 'write each frame as a PNG')
    .option('--max-frames <count>', 'stop the program after this many frames', wholeNumber(1, 2 ** 31))
    .option('--record <file>', 'write the calls to a .vgtrace file', recordingName)
    .addOption(new Option('--server <url>', 'draw on a server').conflicts('wall'))
    .addOption(new Option('--wall <layout>', 'draw on the servers of a wall').conflicts('size'))
    .option('--framebuffer <device>', 'show the frames on a Linux framebuffer, such as /dev/fb0')
    .addOption(new Option('--depth <bits>', 'of a framebuffer that is a file').choices(['16', '32']).default('32'))
    .option('--size <WxH>', "the screen's size (default: the wall's, the framebuffer's, or 1920x1080)", sizeOf)
    .option('--fps <rate>', 'the refresh rate; 0 is no limit (default: 60 if frames are shown)', wholeNumber(0, 1000))
    .option('--host-threads <count>', "real threads to draw with (default: the host's)", wholeNumber(1, MAX_CORES))
    .option('--tolerance <pixels>', 'how far a flattened curve may stray (default: 0.1)', decimalNumber(0.001, 10))
    .option('--sdk <folder>', 'use this build of the library (default: one kept in the cache)')
    .addHelpText('after', '\nExample:\n  queenvg run --view -- ./clock')
    .action(run);
}

function sizeOf(text: string): Size {
  const sides = text.split('x');
  if (sides.length !== 2) throw new InvalidArgumentError('It must be like 800x480.');
  const [width, height] = sides.map(wholeNumber(1, MAX_REGION_SIDE));
  return { width, height };
}

function recordingName(text: string): string {
  if (RECORDING_NAMES.test(text)) return text;
  throw new InvalidArgumentError('Its name must end in .vgtrace.');
}

async function run(command: string[], flags: RunFlags): Promise<void> {
  const { frames, framebuffer, server, maxFrames = Infinity, record, tolerance } = flags;
  const name = basename(command[0]);
  if (server !== undefined) addressOf(server);
  const wall = flags.wall === undefined ? undefined : readInput(flags.wall, layoutOf);
  const wanted = wall ? planWall(wall) : flags.size;
  const device = framebuffer === undefined ? undefined : framebufferOutput(framebuffer, +flags.depth, wanted);
  const { width, height } = wanted ?? device?.size ?? DEFAULT_SIZE;
  const sdk = flags.sdk ?? (await uninterrupted(cachedSdk));
  if (!existsSync(join(sdk, LIBRARY))) throw new Error(`'${sdk}' has no ${LIBRARY}: make it with queenvg sdk`);

  if (record !== undefined) attempt(`write '${record}'`, () => accessSync(dirname(record), fileModes.W_OK));
  const files = frames === undefined ? undefined : pngOutput(frames);
  const view = flags.view ? await (await import('../../native/run/view.js')).openView(name, flags.port) : undefined;
  if (view) printError(`watch the frames at ${view.url}`);
  let shown = 0;
  const show: Screen['show'] = (frame) => {
    for (const output of [files, device?.show, view?.show]) output?.(frame);
    return ++shown < maxFrames;
  };
  const refreshRate = flags.fps ?? ((view ?? device ?? server ?? wall) ? WATCHED_FPS : 0);
  const canDropAlpha = (server ?? wall ?? record) === undefined;
  const launch = { command, sdk, width, height, refreshRate, canDropAlpha, record, tolerance };
  try {
    endAs(await runProgram(launch, { open: opener(flags, wall, name), show }));
  } finally {
    view?.close();
  }
}

function opener({ server, hostThreads }: RunFlags, wall: WallLayout | undefined, name: string): Screen['open'] {
  if (wall) return (options) => connectWall(wall, { ...options, hostThreads, name, onNotice: printError });
  if (server !== undefined) return (options) => connect(server, { ...options, hostThreads, name });
  return (options) => createContext({ ...options, hostThreads });
}

function pngOutput(folder: string): Output {
  let number = 0;
  makeFolder(folder);
  return (frame) => {
    const file = join(folder, `frame-${String(++number).padStart(5, '0')}.png`);
    const png = encodePng(imageOf(frame));
    attempt(`write '${file}'`, () => replaceFile(file, (temporary) => writeFileSync(temporary, png)));
  };
}

function framebufferOutput(device: string, bitsPerPixel: number, size: Size | undefined): { size: Size; show: Output } {
  const action = `show frames on '${device}'`;
  return attempt(action, () => {
    const { width, height } = size ?? DEFAULT_SIZE;
    const mode = modeOfDevice(device) ?? { width, height, bitsPerPixel, stride: (width * bitsPerPixel) / 8 };
    const show = openFramebuffer(device, mode);
    return { size: mode, show: (frame) => attempt(action, () => show(frame)) };
  });
}

/** A shell needs to see that a program was interrupted. For a crash it gets the usual status, and no core of ours. */
function endAs(ending: Ending): void {
  process.exitCode = typeof ending === 'number' ? ending : 128 + constants.signals[ending];
  if (ending === 'SIGINT' || ending === 'SIGTERM' || ending === 'SIGHUP') process.kill(process.pid, ending);
}
