import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { renderSvg } from '../../src/index.js';
import { fetchFile, JOBS, openQueue, RESULTS } from '../../src/remote/farm/queue.js';
import { expectFailure, queenvg, readPicture } from '../cli/run.js';
import { start } from '../remote/servers.js';
import { scratchFolder } from '../scratch.js';

const TIGER = readFileSync(join(import.meta.dirname, '../../assets/tiger/tiger.svg'));

const square = (fill, more = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4" fill="${fill}"/>${more}</svg>`;

/** A NATS server of the test's own, and the commands that use it. */
async function farm() {
  const cwd = scratchFolder();
  const flags = ['--jetstream', '--addr=127.0.0.1', '--port=-1', '--user=farm', '--pass=p@ss', `--store_dir=${cwd}`];
  // Debian keeps it where only root's path looks.
  const nats = spawn('nats-server', flags, { env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  const exited = once(nats, 'close');
  onTestFinished(async () => void (nats.kill(), await exited));
  let log = '';
  nats.stderr.on('data', (text) => (log += text));
  await expect.poll(() => log, { timeout: 60_000 }).toContain('Server is ready');
  const env = { NATS_URL: `nats://farm:p%40ss@${/client connections on (\S+)/.exec(log)[1]}` };
  for (const name of ['in', 'out']) mkdirSync(join(cwd, name));
  return {
    cwd,
    nats,
    work: (...args) => start(['farm', 'work', '--host-threads=1', ...args], { env }),
    async queue() {
      const queue = await openQueue(env.NATS_URL);
      onTestFinished(() => queue.connection.close());
      return queue;
    },
    submit: (...args) => start(['farm', 'submit', 'in', '-o', 'out', '--json', ...args], { env, cwd }),
  };
}

async function reportOf({ lines }) {
  let text = '';
  for await (const line of lines) text += line;
  return JSON.parse(text);
}

test('killing a worker in the middle of a batch loses no file and writes none twice', async () => {
  const { cwd, work, submit } = await farm();
  const names = Array.from({ length: 12 }, (_, i) => `tiger-${i}`);
  for (const name of names) writeFileSync(join(cwd, 'in', `${name}.svg`), TIGER);
  const writes = [];
  const watcher = watch(join(cwd, 'out'), (_, name) => name.endsWith('.png') && writes.push(name));
  onTestFinished(() => watcher.close());

  const [submitter, victim] = [submit('--width=2000'), work()];
  await victim.lines.next();
  await victim.lines.next();
  const { value: inHand } = await victim.lines.next();
  await victim.stop('SIGKILL');
  const survivor = work();
  const { written, failed } = await reportOf(submitter);

  expect([await submitter.exited, written.length, failed]).toEqual([0, names.length, []]);
  await expect.poll(() => writes.toSorted()).toEqual(names.map((name) => `${name}.png`).sort());
  expect(readdirSync(join(cwd, 'out'))).toHaveLength(names.length);
  const expected = (await renderSvg(TIGER, { width: 2000 })).toPng();
  for (const name of writes) expect(readFileSync(join(cwd, 'out', name)).equals(expected), name).toBe(true);
  expect(await survivor.stop()).toBe(0);
  const taken = [];
  for await (const line of survivor.lines) taken.push(line);
  expect(taken).toContain(inHand);
});

test('a bad file fails alone, a large one gets through, and no job reads a file of the worker', async () => {
  const { cwd, work, submit } = await farm();
  mkdirSync(join(cwd, 'in/deep'));
  writeFileSync(join(cwd, 'in/broken.svg'), '<svg');
  writeFileSync(join(cwd, 'in/deep/large.svg'), square('lime', `<!--${randomBytes(1 << 20).toString('hex')}-->`));
  writeFileSync(join(cwd, 'secret.svg'), square('red'));
  writeFileSync(join(cwd, 'in/nosy.svg'), square('blue', `<image href="${cwd}/secret.svg" width="4" height="4"/>`));
  work();
  const submitter = submit();
  const { written, failed } = await reportOf(submitter);
  expect([await submitter.exited, written]).toEqual([2, ['in/deep/large.svg']]);
  expect(failed.map(({ input }) => input).sort()).toEqual(['in/broken.svg', 'in/nosy.svg']);
  expect(submitter.stderr).toContain('in/broken.svg');
  expect(readPicture(cwd, 'out/deep/large.png').at(1, 1)).toEqual([0, 255, 0, 255]);
});

test('a file that takes too long fails alone, and its worker goes on', async () => {
  const { cwd, work, submit } = await farm();
  const noise = '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="8"/></filter>';
  const layers = '<rect width="4" height="4" filter="url(#f)"/>'.repeat(5000);
  writeFileSync(join(cwd, 'in/a.svg'), square('red', noise + layers));
  writeFileSync(join(cwd, 'in/b.svg'), square('lime'));
  const worker = work('--max-seconds=5', '--host-threads=2');
  expect(await reportOf(submit('--width=1000'))).toEqual({
    written: ['in/b.svg'],
    failed: [{ input: 'in/a.svg', error: "in/a.svg: drawing it took more than the worker's limit of 5 s" }],
  });
  expect(await worker.stop()).toBe(0);
});

test('Ctrl-C while a picture is being written leaves whole files, and nothing on the queue', async () => {
  const { cwd, work, submit, queue } = await farm();
  for (let i = 0; i < 40; i++) writeFileSync(join(cwd, `in/${i}.svg`), TIGER);
  const [submitter, worker] = [submit('--width=2000'), work()];
  const watcher = watch(join(cwd, 'out'), () => (watcher.close(), submitter.child.kill('SIGINT')));
  const { written } = await reportOf(submitter);
  expect([await submitter.exited, await worker.stop('SIGINT')]).toEqual([2, 0]);
  expect(readdirSync(join(cwd, 'out'))).toHaveLength(written.length);
  expect(written.length).toBeLessThan(40);

  const { manager, files } = await queue();
  const held = async (name) => (await manager.streams.info(name)).state;
  expect([(await held(JOBS)).messages, (await held(RESULTS)).consumer_count]).toEqual([0, 0]);
  expect((await files.list()).filter(({ name }) => name.endsWith('.svg'))).toEqual([]);
});

test('reading a file leaves no consumer, and does not hang if its chunks have gone', async () => {
  const queue = await (await farm()).queue();
  const { manager, files } = queue;
  const bytes = randomBytes(400_000);
  const { nuid, bucket } = await files.putBlob({ name: 'a' }, bytes);
  expect(bytes.equals(await fetchFile(queue, 'a'))).toBe(true);
  expect((await manager.streams.info(`OBJ_${bucket}`)).state.consumer_count).toBe(0);
  await manager.streams.purge(`OBJ_${bucket}`, { filter: `$O.${bucket}.C.${nuid}`, keep: 2 });
  expect(await fetchFile(queue, 'a')).toBeNull();
});

test('a batch outlasts a NATS server that stalls for longer than a request waits', async () => {
  const { cwd, nats, work, submit } = await farm();
  for (let i = 0; i < 100; i++) writeFileSync(join(cwd, `in/${i}.svg`), square('red'));
  const [worker, submitter] = [work(), submit()];
  await worker.lines.next();
  nats.kill('SIGSTOP');
  await setTimeout(6000);
  nats.kill('SIGCONT');
  const { written, failed } = await reportOf(submitter);
  expect([written.length, new Set(written).size, failed]).toEqual([100, 100, []]);
});

test('losing NATS is an error, and so are two inputs for one output', async () => {
  const { cwd, nats, submit } = await farm();
  writeFileSync(join(cwd, 'in/a.svg'), square('red'));
  const submitter = submit();
  await expect.poll(() => submitter.stderr, { timeout: 60_000 }).toContain('still waiting');
  nats.kill('SIGKILL');
  expect(await submitter.exited).toBe(2);
  expect(submitter.stderr).toContain('NATS failed');
  expectFailure(queenvg(cwd, 'farm', 'submit', 'in', 'a.svgz', '-o', 'out'), /would both be written to 'out\/a.png'/);
});
