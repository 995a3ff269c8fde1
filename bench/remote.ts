/** What a server on loopback costs, and what a wall of two gains, on the animated Tiger. README.md has the method. */
import { Command } from 'commander';
import { connect, connectWall, type Context, createContext } from 'queenvg';
import { wholeNumber } from '../src/cli/flag-values.js';
import { launchServer } from './launch-server.js';
import { viewOf } from './modes.js';
import { bundledTiger } from './scene.js';
import { VgPlayer } from './vg-player.js';

const FULL_HD = { width: 1920, height: 1080 };
const ULTRA_HD = { width: 3840, height: 2160 };
const ROUNDS = 10;
const WARM_UP_ROUNDS = 3;
const WALL_SHARE_OF_FRAMES = 0.3;

const flags = new Command('npm run bench:remote --')
  .option('--frames <count>', 'frames at 1920x1080', wholeNumber(ROUNDS, 1e6), 1000)
  .option('--threads <count>', 'host threads at 1920x1080', wholeNumber(1, 16), 1)
  .option('--json', 'print the figures as JSON')
  .parse()
  .opts<{ frames: number; threads: number; json?: boolean }>();

/** The milliseconds a frame of each side, which is a context and how it ends a frame. It closes them. */
function compare(frames: number, sides: [vg: Context, ending: 'finish' | 'present'][]): number[] {
  const scene = bundledTiger();
  const perRound = Math.ceil(frames / ROUNDS);
  const players = sides.map(([vg, ending]) => new VgPlayer(vg, scene, vg, () => vg[ending]()));
  const samples = sides.map((): number[] => []);
  for (const player of players) player.retainPaths();
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    sides.forEach(([vg], side) => {
      const start = performance.now();
      for (let i = 0; i < perRound; i++) players[side].drawFrame(viewOf(scene, vg, round * perRound + i));
      vg.finish();
      if (round >= WARM_UP_ROUNDS) samples[side].push((performance.now() - start) / perRound);
    });
  }
  const [first, second] = players.map((player) => player.pixels());
  if (Buffer.compare(first, second) !== 0) throw new Error('the two sides drew different pictures');
  for (const player of players) player.close();
  return samples.map((times) => times.sort((a, b) => a - b)[ROUNDS / 2]);
}

const servers = await Promise.all([launchServer(), launchServer()]);
try {
  const options = { ...FULL_HD, hostThreads: flags.threads };
  const [localMs, remoteMs] = compare(flags.frames, [
    [createContext(options), 'finish'],
    [await connect(servers[0].url, options), 'present'],
  ]);
  const half = { y: 0, width: ULTRA_HD.width / 2, height: ULTRA_HD.height };
  const tiles = servers.map(({ url }, i) => ({ url, x: i * half.width, ...half }));
  const [oneServerMs, wallMs] = compare(WALL_SHARE_OF_FRAMES * flags.frames, [
    [await connect(servers[0].url, { ...ULTRA_HD, hostThreads: 1 }), 'present'],
    [await connectWall({ tiles }, { hostThreads: 1 }), 'present'],
  ]);

  const overheadMs = remoteMs - localMs;
  const wallSpeedUp = oneServerMs / wallMs;
  const ms = (time: number): string => `${time.toFixed(2)} ms`;
  if (flags.json) {
    console.log(JSON.stringify({ localMs, remoteMs, overheadMs, oneServerMs, wallMs, wallSpeedUp }, undefined, 2));
  } else {
    const percent = ((100 * overheadMs) / localMs).toFixed(1);
    console.log(`1920x1080: local ${ms(localMs)}, remote ${ms(remoteMs)}: overhead ${ms(overheadMs)}, or ${percent}%`);
    console.log(`3840x2160: one server ${ms(oneServerMs)}, a wall of two ${ms(wallMs)}: ${wallSpeedUp.toFixed(2)}x`);
  }
} finally {
  for (const server of servers) server.stop();
}
