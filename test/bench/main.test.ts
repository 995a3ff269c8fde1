import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { scratchFolder } from '../scratch.js';

const stops = [
  [0.1, 1, 0, 0, 1],
  [0.9, 0, 0, 1, 0.5],
];
const pen = { width: 6, cap: 'butt', join: 'round', miter: 4, paint: { color: [0, 0.5, 0, 1] } };

/** Uses every field of the format. */
const scene = {
  width: 300,
  height: 200,
  background: [1, 1, 0.5, 1],
  paths: [{ cmds: 'MLQCZ', coords: [5, 5, 95, 5, 95, 95, 50, 95, 5, 95, 5, 50, 5, 30] }],
  draws: ['pad', 'repeat', 'reflect'].flatMap((spread, column) => [
    {
      path: 0,
      matrix: [1, 0, 0, 1, 100 * column, 0],
      fill: { rule: 'nonzero', paint: { linear: [30, 30, 50, 40], stops, spread } },
      stroke: { ...pen, dash: [20, 10, 15], dashPhase: 7 },
    },
    {
      cmds: 'MLLLLZ',
      coords: [50, 0, 80, 95, 2, 35, 98, 35, 20, 95],
      matrix: [1, 0.05, 0, 0.9, 100 * column, 100],
      fill: { rule: 'evenodd', paint: { radial: [50, 50, 55, 45, 25], stops, spread } },
      stroke: { ...pen, width: 3, join: 'miter' },
    },
  ]),
};

function bench(content, ...flags) {
  const file = join(scratchFolder(), 'shapes.json.gz');
  writeFileSync(file, gzipSync(JSON.stringify(content)));
  const args = ['--import', 'tsx', 'bench/main.ts', file, '--sizes', '300x200', '--seconds', '0', ...flags];
  return spawnSync(process.execPath, args, { encoding: 'utf8' });
}

test('both players agree on every kind of draw, in every mode', () => {
  const pictures = scratchFolder();
  const { status, stdout, stderr } = bench(
    scene,
    '--modes',
    'all',
    '--threads',
    '1,2',
    '--json',
    '--pictures',
    pictures,
  );
  expect(status, stderr).toBe(0);
  const { runs } = JSON.parse(stdout);
  expect(runs.map(({ mode }) => mode)).toEqual(['cached', 'uncached', 'zoom']);
  for (const { results, geometricMeans } of runs) {
    const [{ skiaMilliseconds, queenvg }] = results;
    expect(geometricMeans[1].ratio).toBeCloseTo(skiaMilliseconds / queenvg[1].milliseconds);
  }
  expect(readdirSync(pictures)).toContain('shapes-300x200-cached-0-queenvg.png');
});

test('a picture that is not the same as Skia draws gets no time', () => {
  // OpenVG pulls a focus that is outside the circle back to its edge. A canvas draws a cone.
  const fill = { rule: 'nonzero', paint: { radial: [50, 50, 90, 50, 10], stops } };
  const { status, stdout } = bench({ ...scene, draws: [{ path: 0, fill }] }, '--json');
  expect(status).toBe(1);
  const [{ results, geometricMeans }] = JSON.parse(stdout).runs;
  expect(results[0]).toHaveProperty('wrongPicture');
  expect(results[0]).not.toHaveProperty('queenvg');
  expect(geometricMeans).toEqual([]);
});

test('a file that is no scene is named', () => {
  expect(bench({})).toMatchObject({ status: 2, stderr: expect.stringMatching(/shapes.json.gz': a scene needs/) });
});
