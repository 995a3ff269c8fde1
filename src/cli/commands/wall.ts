/** `queenvg wall`: animates the Tiger across the servers of a layout, or across local ones that it starts. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, InvalidArgumentError } from 'commander';
import { connectWall, type Context, VG, type WallLayout } from '../../index.js';
import { layoutOf } from '../../remote/wall/layout.js';
import { readInput } from '../files.js';
import { wholeNumber } from '../flag-values.js';
import { retainTiger, tiger } from '../inputs/tiger.js';
import { FATAL_SIGNALS, interruption } from '../interruption.js';
import { layOut } from '../layout.js';
import { printError } from '../terminal.js';

type Grid = readonly [columns: number, rows: number];

interface WallFlags {
  readonly demo?: Grid;
  readonly port: number;
  readonly frames?: number;
  readonly fps: number;
  readonly json?: boolean;
}

const MORE_HELP = `
Example:
  queenvg wall --demo 2x2`;

export function define(command: Command): void {
  command
    .description('animate the Tiger across a display wall')
    .argument('[layout]', 'a JSON file that gives each server its rectangle')
    .option('--demo <columns>x<rows>', 'start local servers, and one page that shows them all', gridOf)
    .option('--port <port>', "the demo page's port; 0 takes any", wholeNumber(0, 65_535), 0)
    .option('--frames <count>', 'stop after this many frames', wholeNumber(1, 2 ** 31))
    .option('--fps <rate>', 'the most frames a second', wholeNumber(1, 10_000), 30)
    .option('--json', "print the demo page's address as one line of JSON")
    .addHelpText('after', MORE_HELP)
    .action(wall);
}

function gridOf(text: string): Grid {
  if (!/^[1-4]x[1-4]$/.test(text)) throw new InvalidArgumentError('It must be columns and rows, from 1x1 to 4x4.');
  return [Number(text[0]), Number(text[2])];
}

async function wall(layoutFile: string | undefined, flags: WallFlags): Promise<void> {
  if (layoutFile !== undefined && flags.demo === undefined) await animate(readInput(layoutFile, layoutOf), flags);
  else if (layoutFile === undefined && flags.demo !== undefined) await demonstrate(flags.demo, flags);
  else throw new Error('give either a layout file or --demo');
}

async function animate(layout: WallLayout, { frames = Infinity, fps }: WallFlags): Promise<void> {
  const stopped = interruption().then(() => true);
  const vg = await connectWall(layout, { name: 'Tiger', onNotice: printError });
  try {
    const drawTiger = retainTiger(vg);
    vg.setfv(VG.CLEAR_COLOR, tiger.background);
    for (let frame = 0; frame < frames; frame++) {
      const due = sleep(1000 / fps, false);
      vg.clear(0, 0, vg.width, vg.height);
      placeTiger(vg, frame / fps);
      drawTiger();
      vg.present();
      if (await Promise.race([stopped, due])) break;
    }
  } finally {
    vg.close();
  }
}

/** It sways, and zooms in and out, so that every tile gets a part of it. */
function placeTiger(vg: Context, seconds: number): void {
  const { width, height } = vg;
  const zoom = 1.7 - 0.7 * Math.cos(0.6 * seconds);
  vg.loadIdentity();
  vg.translate(width / 2, height / 2);
  vg.rotate(15 * Math.sin(0.9 * seconds));
  vg.scale(zoom, zoom);
  vg.translate(-width / 2, -height / 2);
  vg.multMatrix(layOut(tiger, { width, height, fit: 'contain' }).matrix);
}

/** The client is this command again, in a process of its own: it blocks while it waits, and the servers must not. */
async function demonstrate([columns, rows]: Grid, { port, frames, fps, json }: WallFlags): Promise<void> {
  const stopped = interruption();
  const { startDemoWall } = await import('../../remote/wall/demo.js');
  const demo = await startDemoWall(columns, rows, port);
  console.log(json ? JSON.stringify({ viewer: demo.viewerUrl }) : `Watch the wall at ${demo.viewerUrl}`);
  const args = ['wall', demo.layoutFile, `--fps=${fps}`, ...(frames === undefined ? [] : [`--frames=${frames}`])];
  const client = spawn(process.execPath, [process.argv[1], ...args], { stdio: 'inherit' });
  void stopped.then(() => client.kill());
  try {
    const [status, signal] = (await once(client, 'exit')) as [number | null, NodeJS.Signals | null];
    if (signal !== null && !FATAL_SIGNALS.some((fatal) => fatal === signal))
      throw new Error(`the wall's client died of ${signal}`);
    process.exitCode = status ?? 0;
  } finally {
    await demo.close();
  }
}
