import { expect, test } from 'vitest';
import { createContext, ProtocolError, VG } from '../../../src/index.js';
import { Player } from '../../../src/remote/player.js';
import { encodeCall } from '../../../src/remote/wire/encode.js';
import { functionWithId, WIRE_FUNCTIONS, wireFunction } from '../../../src/remote/wire/functions.js';
import { Kind, MessageSplitter } from '../../../src/remote/wire/messages.js';
import { messageBytes, MessageWriter } from '../../../src/remote/wire/writer.js';
import { Context } from '../../../src/vg-api/context.js';
import { Random } from '../../support/scenes.js';
import { capture } from '../capture.js';
import { workout } from '../workout.js';

const wordsOf = (bytes) => [...new Int32Array(bytes.slice().buffer)];

test('a function is numbered by its name alone, and no two share a number', () => {
  expect(wireFunction('vgDrawPath').id >>> 0).toBe(0xf48767dc);
  for (const fn of WIRE_FUNCTIONS) expect(functionWithId(fn.id)).toBe(fn);
});

test('every function that makes an object is known to, and every one with pixels can be cut into bands', () => {
  for (const fn of WIRE_FUNCTIONS) {
    expect(fn.creates, fn.name).toBe(/^vg(Create|Child)/.test(fn.name));
    expect([-1, fn.parameters.length - 7], fn.name).toContain(fn.pixelsAt);
  }
});

test('the words of a call are those of the manual', () => {
  const out = new MessageWriter().begin(Kind.Calls);
  const fn = wireFunction('vgSetiv');
  encodeCall(out, fn, [VG.SCISSOR_RECTS, [1, -2.5, 1e12, 4]], undefined);
  expect(wordsOf(out.take())).toEqual([32, 2, fn.id, VG.SCISSOR_RECTS, 4, 16, 1, -3, 2 ** 31 - 1, 4]);
});

test('what lies between the rows of a picture is not sent', () => {
  const out = new MessageWriter();
  const data = Uint8Array.of(1, 2, 99, 99, 3, 4);
  encodeCall(out, wireFunction('vgWritePixels'), [data, -4, VG.A_8, 0, 0, 2, 2], undefined);
  expect(wordsOf(out.take()).slice(1)).toEqual([4, 0x02010403, 2, VG.A_8, 0, 0, 2, 2]);
});

test('messages are the same however their stream is cut', () => {
  const random = new Random(3);
  const bodies = [0, 4, 400, 0, 12].map((length) => Uint8Array.from({ length }, () => random.between(0, 256)));
  const stream = Buffer.concat(bodies.map((body) => messageBytes(Kind.Calls, body)));
  for (let round = 0; round < 50; round++) {
    const splitter = new MessageSplitter();
    const found = [];
    for (let at = 0, step = 0; at < stream.length; at += step) {
      step = Math.ceil(random.between(0, random.pick([3, 30, 500])));
      found.push(...splitter.split(stream.subarray(at, at + step)));
    }
    expect(found.map(({ body }) => body)).toEqual(bodies);
    expect(splitter.isMidMessage).toBe(false);
  }
});

test('a truncated or corrupted packet is played, or refused with a ProtocolError', () => {
  const size = { width: 48, height: 40 };
  const packets = capture(size, workout);
  const random = new Random(7);
  const outcomes = new Set();
  for (let round = 0; round < 300; round++) {
    let bytes = new Uint8Array(Buffer.concat(packets));
    const words = new Int32Array(bytes.buffer);
    const at = Math.floor(random.between(0, words.length));
    const damage = random.pick(['bit', 'word', 'cut']);
    if (damage === 'bit') words[at] ^= 1 << random.between(0, 32);
    else if (damage === 'word')
      words[at] = random.pick([0, -1, -2, -3, 2 ** 31 - 1, -(2 ** 31), random.pick(WIRE_FUNCTIONS).id]);
    else bytes = messageBytes(Kind.Calls, bytes.subarray(8, 8 + 4 * Math.min(at, words[0] / 4)));

    const vg = createContext({ ...size, hostThreads: 1, errors: 'record' });
    const player = new Player(vg, { refused: expect.unreachable, mostOutputBytes: 1 << 20 });
    try {
      for (const message of new MessageSplitter(1 << 20).split(bytes)) player.play(message);
      outcomes.add(Context.stateOf(vg).errors.failures > 0 ? 'OpenVG error' : 'played');
    } catch (error) {
      expect(error, `round ${round}`).toBeInstanceOf(ProtocolError);
      outcomes.add('refused');
    }
    vg.close();
  }
  expect([...outcomes].sort()).toEqual(['OpenVG error', 'played', 'refused']);
});
