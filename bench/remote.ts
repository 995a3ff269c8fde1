/** What a server on loopback costs, and what a wall of two gains, on the animated Tiger. README.md has the method. */
import { Command, Option } from 'commander';
import { connect, connectWall, type Context, createContext, type Rect } from 'queenvg';
import { wholeNumber } from '../src/cli/flag-values.js';
import { launchServer } from './launch-server.js';
import { viewOf } from './modes.js';
import { bundledTiger } from './scene.js';
import { median } from './statistics.js';
import { VgPlayer } from './vg-player.js';

const FULL_HD = { width: 1920, height: 1080 };
const ULTRA_HD = { width: 3840, height: 2160 };
const WARM_UP_FRAMES = 400;

const flags = new Command('npm run bench:remote --')
  .option('--frames <count>', 'frames in a round', wholeNumber(1, 1e6), 1000)
  .option('--rounds <count>', 'timed rounds of each side', wholeNumber(1, 1000), 5)
  .option('--threads <count>', 'host threads at 1920x1080', wholeNumber(1, 16), 1)
  .addOption(new Option('--only <comparison>', 'run just one').choices(['overhead', 'wall']))
  .option('--json', 'print the figures as JSON')
  .parse()
  .opts<{ frames: number; rounds: number; threads: number; only?: string; json?: boolean }>();

/** The milliseconds a frame of each context. It closes them. */
function compare(sides: Context[]): number[] {
  const scene = bundledTiger();
  const players = sides.map((vg) => new VgPlayer(vg, scene, vg, () => vg.present()));
  const runRound = (frames: number): number[] =>
    sides.map((vg, side) => {
      const start = performance.now();
      for (let frame = 0; frame < frames; frame++) players[side].drawFrame(viewOf(scene, vg, frame));
      vg.finish();
      return (performance.now() - start) / frames;
    });
  for (const player of players) player.retainPaths();
  runRound(Math.min(WARM_UP_FRAMES, flags.frames));
  const rounds = Array.from({ length: flags.rounds }, () => runRound(flags.frames));
  const [first, ...others] = players.map((player) => player.pixels());
  if (others.some((other) => Buffer.compare(first, other) !== 0)) throw new Error('the sides drew different pictures');
  for (const player of players) player.close();
  return sides.map((_, side) => median(rounds.map((times) => times[side])));
}

const ms = (time: number): string => `${time.toFixed(2)} ms`;

async function overhead([url]: string[]): Promise<[figures: object, summary: string]> {
  const options = { ...FULL_HD, hostThreads: flags.threads };
  const [localMs, remoteMs] = compare([createContext(options), await connect(url, options)]);
  const overheadMs = remoteMs - localMs;
  const percent = ((100 * overheadMs) / localMs).toFixed(1);
  return [
    { localMs, remoteMs, overheadMs },
    `1920x1080: local ${ms(localMs)}, remote ${ms(remoteMs)}: overhead ${ms(overheadMs)}, or ${percent}%`,
  ];
}

/** Two tiles, one above the other, with y down as in a layout. */
function stacked(border: number): Rect[] {
  const { width, height } = ULTRA_HD;
  return [
    { x: 0, y: 0, width, height: border },
    { x: 0, y: border, width, height: height - border },
  ];
}

/** The milliseconds a frame of a local context that holds one tile. */
function timeTile(tile: Rect): number {
  const scene = bundledTiger();
  const region = { ...tile, y: ULTRA_HD.height - tile.y - tile.height };
  const player = new VgPlayer(createContext({ ...ULTRA_HD, region, hostThreads: 1 }), scene, ULTRA_HD);
  player.retainPaths();
  const times = Array.from({ length: 100 }, (_, frame) => {
    const start = performance.now();
    player.drawFrame(viewOf(scene, ULTRA_HD, frame));
    return performance.now() - start;
  });
  player.close();
  return median(times);
}

/** The row above and below which the picture takes as long to draw. */
function balancingRow(): number {
  let row = ULTRA_HD.height / 2;
  for (let step = 256; step >= 8; step /= 2) {
    const [upper, lower] = stacked(row).map(timeTile);
    row += upper > lower ? -step : step;
  }
  return row;
}

async function wall(urls: string[]): Promise<[figures: object, summary: string]> {
  const half = { y: 0, width: ULTRA_HD.width / 2, height: ULTRA_HD.height };
  const row = balancingRow();
  const wallOf = (tiles: Rect[]): Promise<Context> =>
    connectWall({ tiles: tiles.map((tile, i) => ({ url: urls[i], ...tile })) }, { hostThreads: 1 });
  const [oneServerMs, equalWidthsMs, equalWorkMs] = compare([
    await connect(urls[0], { ...ULTRA_HD, hostThreads: 1 }),
    await wallOf([0, half.width].map((x) => ({ ...half, x }))),
    await wallOf(stacked(row)),
  ]);
  const gain = (time: number): string => `${ms(time)}: ${(oneServerMs / time).toFixed(2)}x`;
  const summary = [
    `3840x2160: one server ${ms(oneServerMs)}`,
    `  a wall of two with equal widths ${gain(equalWidthsMs)}`,
    `  a wall of two with equal work, parted at row ${row}, ${gain(equalWorkMs)}`,
  ];
  return [{ oneServerMs, equalWidthsMs, equalWorkMs, row }, summary.join('\n')];
}

const servers = await Promise.all([launchServer(), launchServer()]);
try {
  const all = {};
  for (const [name, comparison] of Object.entries({ overhead, wall })) {
    if (name !== (flags.only ?? name)) continue;
    const [figures, summary] = await comparison(servers.map(({ url }) => url));
    Object.assign(all, figures);
    if (!flags.json) console.log(summary);
  }
  if (flags.json) console.log(JSON.stringify(all, undefined, 2));
} finally {
  for (const server of servers) server.stop();
}
