import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Outbox } from '../../../src/cli/batch/outbox.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

function logging(log: string[], name: string) {
  return async () => {
    log.push(`${name}<`);
    await setImmediate();
    log.push(`>${name}`);
  };
}

test('small writes overlap, and a large one has its turn alone', async () => {
  const outbox = new Outbox();
  const log: string[] = [];
  outbox.add(logging(log, 'a'));
  outbox.add(logging(log, 'b'));
  outbox.addAlone(logging(log, 'large'));
  outbox.add(logging(log, 'c'));
  outbox.send();
  await outbox.written;
  expect(log.join(' ')).toBe('a< b< >a >b large< >large c< >c');
});

test('a group goes unasked once it is full or has waited', async () => {
  const outbox = new Outbox();
  const write = vi.fn(async () => undefined);
  for (let i = 0; i < 40; i++) outbox.add(write);
  await outbox.written;
  expect(write).toHaveBeenCalledTimes(32);
  vi.advanceTimersByTime(1000);
  outbox.add(write);
  await outbox.written;
  expect(write).toHaveBeenCalledTimes(41);
});
