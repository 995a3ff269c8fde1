/** Runs every shell example in the manual and in `--help`, as written, a line at a time. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { BUILT_CLI, queenvg } from '../cli/run.js';
import { BLOCKS, PAGES, readersFolder, ROOT } from '../docs/pages.js';
import { serve } from '../remote/servers.js';

/** These run until they are stopped, and have started once they print an address, or that they are ready. */
const ENDLESS = /^nats-server|queenvg (serve|wall --demo|farm work|run(?!.*--max-frames))/;
const STARTED = /:\/\/|unix:|is ready/;

function helpExamples() {
  const help = (...command) => queenvg('.', ...command, '--help').stdout;
  const commands = Array.from(help().matchAll(/^ {2}(\w+) /gm), ([, name]) => name);
  return [[], ...commands.filter((name) => !['help', 'queenvg'].includes(name)).map((name) => [name])].map(
    (command) => ({
      place: ['queenvg', ...command, '--help'].join(' '),
      code: help(...command).split(/^Examples?:\n/m)[1],
    }),
  );
}

/** Whole commands in running text or a table, as against the names of commands. */
const inline = PAGES.flatMap(({ name, text }) =>
  Array.from(text.matchAll(/`(queenvg \w+ [a-z][^`]*\.png)`/g), ([, code]) => ({ place: `${name}: ${code}`, code })),
);

const linesOf = (code) =>
  code
    .replaceAll('\\\n', '')
    .split('\n')
    .map((line) => line.replace(/\s+#.*|\s*&$/, '').trim())
    .filter(Boolean);

const examples = [...BLOCKS.filter(({ kind }) => kind === 'sh'), ...inline, ...helpExamples()]
  .map(({ place, code }) => ({ place, lines: linesOf(code) }))
  // Some lines take a minute. One that an earlier example has run need not be run alone again.
  .filter(({ lines }, i, all) => !lines.every((line) => all.slice(0, i).some((other) => other.lines.includes(line))));

/** A folder in which the package is installed, with whatever else the lines take for granted. */
async function prepare(script) {
  const cwd = readersFolder();
  const bin = join(cwd, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(join(BUILT_CLI, 'main.js'), join(bin, 'queenvg'));
  writeFileSync(join(cwd, 'package.json'), '{}');
  // Debian keeps nats-server where only root's path looks. Its store, and the SDK's cache, go with the folder.
  const env = { ...process.env, PATH: `${bin}:${process.env.PATH}:/usr/sbin`, TMPDIR: cwd, XDG_CACHE_HOME: cwd };
  delete env.NATS_URL;
  copyFileSync(join(ROOT, 'examples/c/clock.c'), join(cwd, 'clock.c'));
  if (script.includes('./clock') && !script.includes('make')) {
    const build = 'queenvg sdk sdk && cc clock.c -o clock -Isdk/include -Lsdk/lib -lOpenVG';
    execFileSync('sh', ['-c', build], { cwd, env });
  }
  if (script.includes('layout.json')) {
    const { url } = await serve(['--port=0']);
    const tiles = [0, 64].map((x) => ({ url, x, y: 0, width: 64, height: 64 }));
    writeFileSync(join(cwd, 'layout.json'), JSON.stringify({ tiles }));
  }
  return { cwd, env };
}

/** In a process group of its own, which is interrupted as a terminal would do it. */
function start(line, options) {
  const child = spawn('sh', ['-c', line], { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const run = {
    output: '',
    isOver: false,
    status: once(child, 'close').then(([status]) => ((run.isOver = true), status)),
  };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (run.output += text));
  const stop = () => (run.isOver || process.kill(-child.pid, 'SIGINT'), run.status);
  onTestFinished(async () => void (await stop()));
  return Object.assign(run, { stop });
}

async function runLine(line, options) {
  // A file stands in for the console's screen, and a wall that says nothing shows that it works by finishing.
  const screen = join(options.env.TMPDIR, 'fb0');
  writeFileSync(screen, '');
  const run = start(line.replace('/dev/fb0', screen).replace(/wall layout.json/, '$& --frames 3'), options);
  if (!ENDLESS.test(line)) return expect(await run.status, `${line}\n${run.output}`).toBe(0);
  // A worker says nothing until it has a job, which the next line waits for.
  if (line.includes('farm work')) return;
  const hasStarted = () => STARTED.test(run.output) || readFileSync(screen).length > 0;
  await vi.waitUntil(() => run.isOver || hasStarted(), 120_000);
  expect(run.isOver, `${line}\n${run.output}`).toBe(false);
  // The later lines need NATS. Any others are alternatives.
  if (!line.startsWith('nats-server')) await run.stop();
}

test.each(examples)('the example at $place', async ({ lines }) => {
  const options = await prepare(lines.join('\n'));
  for (const line of lines) {
    const script = /^(?:\w+=\S+ )*npm (?:run (?:-s )?)?([\w:-]+)/.exec(line)?.[1];
    if (line.startsWith('cd ')) options.cwd = join(options.cwd, line.slice('cd '.length));
    else if (script === 'start') await runLine(line, { ...options, cwd: ROOT });
    // The other scripts are the tests themselves, and benchmarks.
    else if (script !== undefined) expect(manifest.scripts).toHaveProperty([script]);
    else await runLine(line, options);
  }
});
