import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { Viewer } from '../../../src/remote/viewer/viewer.js';

function watch(viewer) {
  const sent = [];
  const socket = Object.assign(new EventEmitter(), { bufferedAmount: 0, send: (data) => sent.push(data) });
  viewer.addPage(socket);
  const pictures = () => sent.splice(0).filter((data) => typeof data !== 'string');
  return { socket, sent, pictures, painted: () => socket.emit('message') };
}

const panel = (id, number) => ({ id, name: '', frame: { width: 1, height: 1, number, data: [id, number] } });

test('a slow page skips to the latest frame, and holds up no other', () => {
  const viewer = new Viewer('');
  const [slow, quick] = [watch(viewer), watch(viewer)];
  for (let number = 1; number <= 100; number++) {
    quick.painted();
    viewer.show([panel(1, number)]);
  }
  expect([slow.pictures().length, quick.pictures().length]).toEqual([0, 100]);
  slow.painted();
  expect(slow.pictures()).toEqual([[1, 100]]);
});

test('a page that says it has painted, but reads nothing, is sent nothing more', () => {
  const viewer = new Viewer('');
  const page = watch(viewer);
  page.socket.bufferedAmount = 1;
  for (let number = 1; number <= 10; number++) {
    page.painted();
    viewer.show([panel(1, number)]);
  }
  expect(page.pictures()).toEqual([]);
});

test('frames are asked for only when a page is waiting, and a last frame stays until another client comes', () => {
  const onWaiting = vi.fn();
  const viewer = new Viewer('', { onWaiting });
  viewer.show([panel(1, 1)]);
  viewer.retire(1);
  const page = watch(viewer);
  expect([page.pictures(), onWaiting.mock.calls.length]).toEqual([[[1, 1]], 0]);
  page.painted();
  expect(onWaiting).toHaveBeenCalledOnce();
  viewer.show([panel(2, 1)]);
  expect(JSON.parse(page.sent[0]).panels.map(({ id }) => id)).toEqual([2]);
});
