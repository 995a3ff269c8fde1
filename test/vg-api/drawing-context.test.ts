import { expect, test } from 'vitest';
import { fillColumns, openSmall, picture } from '../support/small-scenes.js';
import { recordedContext } from './recording-renderer.js';

test('flush and finish reach the renderer', () => {
  const { vg, renderer } = recordedContext();
  vg.flush();
  vg.finish();
  expect(renderer.calls).toEqual(['flush', 'finish']);
});

test.each(['flush', 'finish'] as const)('%s draws each recorded draw once, and then has nothing to do', (call) => {
  const vg = openSmall();
  const workItems = () => vg.statistics().workItemsPerCore.reduce((sum, items) => sum + items);
  fillColumns(vg, 0, 0.5);
  vg[call]();
  const done = workItems();
  vg[call]();
  expect(workItems()).toBe(done);
  expect(picture(vg)).toBe('+.....');
  expect(Math.abs(vg.toRgba()[3] - 255 / 2)).toBeLessThan(1);
});
