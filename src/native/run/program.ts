// Runs a C program against the library: a private socket, the environment that leads to it, and signals passed on.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { isatty } from 'node:tty';
import { listenOnUnixSocket } from '../../remote/server/unix.js';
import { type Screen, serveProgram } from './host.js';

export interface Launch {
  readonly command: readonly string[];
  readonly sdk: string;
  readonly width: number;
  readonly height: number;
  /** The most frames a second, or 0. */
  readonly refreshRate: number;
  /** Whether frames go only to the `Screen`, which can ignore their alpha. A server or a recording cannot. */
  readonly canDropAlpha: boolean;
  /** A `.vgtrace` file. If several processes draw, those after the first get a number in its name. */
  readonly record?: string;
  readonly tolerance?: number;
}

/** An exit status, or the signal that killed the program. */
export type Ending = number | NodeJS.Signals;

const PASSED_ON = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'] as const;
const FROM_KEYBOARD: readonly string[] = ['SIGINT', 'SIGQUIT'];
/** How long a program has to end by itself, before each stronger hint. */
const GRACE_MS = 2000;

function start(launch: Launch, socket: string): ChildProcess {
  const { command, sdk, width, height, refreshRate, canDropAlpha } = launch;
  const env = {
    ...process.env,
    LD_LIBRARY_PATH: [resolve(sdk, 'lib'), process.env.LD_LIBRARY_PATH].filter(Boolean).join(':'),
    QUEENVG_SOCKET: socket,
    QUEENVG_SCREEN: `${width}x${height}@${refreshRate},${Number(canDropAlpha)}`,
  };
  return spawn(command[0], command.slice(1), { env, stdio: 'inherit' });
}

async function endingOf(child: ChildProcess): Promise<Ending> {
  try {
    const [status, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return status ?? signal;
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason =
      code === 'ENOENT' ? 'there is no such program' : code === 'EACCES' ? 'it is not executable' : message;
    throw new Error(`cannot run '${child.spawnfile}': ${reason}`, { cause });
  }
}

function hasEnded(child: ChildProcess | undefined): boolean {
  return (child?.exitCode ?? child?.signalCode ?? null) !== null;
}

/** Throws if the program could not be started, or if its frames could not be drawn or shown. */
export async function runProgram(launch: Launch, screen: Screen): Promise<Ending> {
  const sockets: Socket[] = [];
  const visits: Promise<void>[] = [];
  const outcome: { isComplete: boolean; failure?: Error } = { isComplete: false };
  let child: ChildProcess | undefined;

  const hangUp = (): void => sockets.forEach((socket) => socket.destroy());
  /** The program may be a script, and what it started may outlive it. That is cut off too. */
  const stop = (afterMs: number): void => {
    setTimeout(() => child?.kill('SIGTERM'), afterMs).unref();
    setTimeout(() => child?.kill('SIGKILL'), afterMs + GRACE_MS).unref();
    setTimeout(hangUp, afterMs + GRACE_MS).unref();
  };
  const passOn = (signal: NodeJS.Signals): void => {
    // A terminal sends its keys' signals to the program too, and a second would cut short its handler.
    if (!isatty(0) || !FROM_KEYBOARD.includes(signal)) child?.kill(signal);
    if (!signal.startsWith('SIGUSR')) setTimeout(() => hasEnded(child) && hangUp(), GRACE_MS).unref();
  };
  const show: Screen['show'] = (frame) => {
    outcome.isComplete ||= !screen.show(frame);
    if (outcome.isComplete) stop(0);
    return !outcome.isComplete;
  };
  const accept = (socket: Socket): void => {
    const number = sockets.push(socket.on('error', () => undefined));
    const record = number === 1 ? launch.record : launch.record?.replace(/(\.vgtrace)?$/i, `-${number}$1`);
    const fail = (error: unknown): void => {
      outcome.failure ??= error as Error;
      socket.destroy();
      stop(GRACE_MS);
    };
    visits.push(serveProgram(socket, { ...screen, show }, { record, tolerance: launch.tolerance }).catch(fail));
  };

  const folder = mkdtempSync(join(tmpdir(), 'queenvg-run-'));
  const path = join(folder, 'socket');
  // Until the last frame is out, so that no signal cuts a file short.
  for (const signal of PASSED_ON) process.on(signal, passOn);
  try {
    const server = (await listenOnUnixSocket(path, accept)).unref();
    child = start(launch, path);
    const ending = await endingOf(child);
    server.close();
    await Promise.all(visits);
    if (outcome.failure) throw outcome.failure;
    return outcome.isComplete && (ending === 'SIGTERM' || ending === 'SIGKILL') ? 0 : ending;
  } finally {
    hangUp();
    rmSync(folder, { recursive: true });
    for (const signal of PASSED_ON) process.off(signal, passOn);
  }
}
