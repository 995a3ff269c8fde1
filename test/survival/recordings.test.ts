// Recordings are mutated under their checksums. Each is drawn, the same on every machine, or refused in the product's own words.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createContext, readTrace, VG } from '../../src/index.js';
import { TraceWriter } from '../../src/remote/trace/file.js';
import { CallReader } from '../../src/remote/wire/decode.js';
import { WIRE_FUNCTIONS } from '../../src/remote/wire/functions.js';
import { Kind, MessageSplitter } from '../../src/remote/wire/messages.js';
import { messageBytes } from '../../src/remote/wire/writer.js';
import { capture } from '../remote/capture.js';
import { digest, workout } from '../remote/workout.js';
import { scratchFolder } from '../scratch.js';
import { Dice, seeds } from './seeds.js';

const SIZE = { width: 48, height: 40 };
const FLOATS = new Int32Array(Float32Array.of(NaN, Infinity, -Infinity, 1e38, -1e38, 1e-38, 1e-5, 1e9).buffer);
const WORDS = [0, 1, 2, 3, 7, -1, -2, -3, 1000, 2 ** 31 - 1, -(2 ** 31), ...FLOATS];
const OPTIONS = [
  'width',
  'format',
  'region',
  'mask',
  'tolerance',
  'coverageMix',
  'errors',
  'machine',
  'share',
  'schedule',
];
const VALUES = [null, 0, -1, 3, 0.5, 1e38, '7', true, [], {}, { x: 1, y: 1, width: 9, height: 9 }];

/** The words of every call. */
const CALLS = [...new MessageSplitter().split(Buffer.concat(capture(SIZE, workout)))].flatMap(({ body }) => {
  const [reader, calls] = [new CallReader(body), []];
  while (!reader.done) calls.push([...reader.ints.subarray(reader.read().start - 1, reader.end)]);
  return calls;
});

function mutatedCalls(dice: Dice) {
  const calls = CALLS.map((words) => [...words]);
  for (let left = dice.whole(1, 12); left > 0; left--) {
    const [kind, at] = [dice.unit(), dice.whole(0, calls.length - 1)];
    const word = dice.whole(1, Math.min(calls[at].length - 1, 12));
    if (kind < 0.5) calls[at][word] = dice.pick(WORDS);
    else if (kind < 0.7) calls[at][word] ^= 1 << dice.whole(0, 31);
    else if (kind < 0.85) calls.splice(at, 1);
    else if (kind < 0.98) calls.splice(at, 0, dice.pick(CALLS));
    else calls[at][0] = dice.pick(WIRE_FUNCTIONS).id;
  }
  return calls.map((words) =>
    messageBytes(dice.chance(0.02) ? Kind.Ask : Kind.Calls, new Uint8Array(Int32Array.from(words).buffer)),
  );
}

function mutatedRecording(dice: Dice) {
  const options = () => ({
    ...SIZE,
    errors: 'record',
    ...(dice.chance(0.2) && { [dice.pick(OPTIONS)]: dice.pick(VALUES) }),
  });
  const messages = mutatedCalls(dice);
  const strays = [
    () => messageBytes(Kind.Select, { context: dice.pick([1, 1, 1, ...VALUES]), options: options() }),
    () => messageBytes(dice.pick([Kind.Select, Kind.Close]), { context: dice.pick([0, 0, 1]) }),
    () => messageBytes(dice.whole(0, 10)),
  ];
  while (dice.chance(0.3)) messages.splice(dice.whole(0, messages.length), 0, dice.pick(strays)());
  const file = join(scratchFolder(), 'mutant.vgtrace');
  const writer = new TraceWriter(file, { protocol: 1, options: options() });
  writer.write(Buffer.concat(messages));
  writer.close();
  return readFileSync(file);
}

function outcomeOf(bytes: Uint8Array, machine: object) {
  let vg;
  try {
    const trace = readTrace(bytes);
    trace.replay((vg = createContext({ ...trace.options, hostThreads: 1, ...machine })));
    vg.setContextQVG(VG.INVALID_HANDLE);
    return digest(vg.toRgba());
  } catch (error) {
    if (!/^(ProtocolError|VGError|RangeError: [\w.]+ (must|cannot) )/.test(String(error))) throw error;
    return String(error);
  } finally {
    vg?.close();
  }
}

test.each(seeds(25))('a mutated recording: seed %i', (seed) => {
  const bytes = mutatedRecording(new Dice(seed));
  const outcome = outcomeOf(bytes, {});
  expect(outcomeOf(bytes, { machine: 'paper' })).toBe(outcome);
});
