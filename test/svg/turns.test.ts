import { expect, test } from 'vitest';
import { inTurn } from '../../src/svg/turns.js';

test('each piece of work is used before the next starts, and one that waits or fails holds up none', async () => {
  const log: string[] = [];
  let release;
  const waiting = inTurn(() => new Promise((resolve) => (release = resolve)));
  const failing = expect(inTurn(() => Promise.reject(new Error('bad')))).rejects.toThrow('bad');
  const use = async (name) => log.push(`use ${await inTurn(async () => (log.push(`start ${name}`), name))}`);
  await Promise.all([failing, use('a'), use('b')]);
  expect(log).toEqual(['start a', 'use a', 'start b', 'use b']);
  release(1);
  expect(await waiting).toBe(1);
});
