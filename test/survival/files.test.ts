// Mutated files are drawn, the same on every machine, or else refused in the product's own words.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openMachine } from '../../src/cli/machine-file.js';
import { PARAMETER_NAMES } from '../../src/gpgpu-sim/machine-parameters.js';
import { MACHINES } from '../../src/gpgpu-sim/machine.js';
import { renderSvg } from '../../src/index.js';
import { scratchFolder } from '../scratch.js';
import { Dice, seeds } from './seeds.js';

const SVG = readFileSync(join(import.meta.dirname, 'sample.svg'), 'utf8');
const SIZE = { width: 48, height: 48, hostThreads: 1 };
const NUMBERS = ['0', '-1', '1e38', '-1e38', '1e308', '1e999', '1e-38', '1e-320', '1e-5', '1e5', '1e10', '900%', 'NaN'];
const REFERENCES = ['#l', '#r', '#p', '#c', '#m', '#k', '#s', '#f', '#g'];

function replaceOne(dice: Dice, text: string, pattern: RegExp, replacement: (old: string) => string) {
  const { index, 0: old } = dice.pick([...text.matchAll(pattern)]);
  return text.slice(0, index) + replacement(old) + text.slice(index + old.length);
}

function mutateSvg(dice: Dice, text: string) {
  const kind = dice.unit();
  const any = (pattern: RegExp) => () => dice.pick(text.match(pattern) ?? ['']);
  if (kind < 0.75) return replaceOne(dice, text, /(?<![\w#/.])-?[\d.]+/g, () => dice.pick(NUMBERS));
  if (kind < 0.82) return replaceOne(dice, text, /#[a-z]\b/g, () => dice.pick(REFERENCES));
  if (kind < 0.91) return replaceOne(dice, text, / [\w-]+="[^"]*"/g, any(/ [\w-]+="[^"]*"/g));
  if (kind < 0.98) return replaceOne(dice, text, /<[^<]*\/>/g, any(/<[^<]*\/>/g));
  return replaceOne(dice, text, /./g, () => String.fromCharCode(dice.whole(0, 255)));
}

async function outcomeOf(svg: string, options: object) {
  try {
    return Buffer.from((await renderSvg(Buffer.from(svg), { ...SIZE, ...options })).data).toString('base64');
  } catch (error) {
    if (!String(error).startsWith('SvgError')) throw error;
    return error as Error;
  }
}

test.each(seeds(40))('a mutated SVG file: seed %i', async (seed) => {
  const dice = new Dice(seed);
  let svg = SVG;
  for (let left = dice.whole(2, 12); left > 0; left--) svg = mutateSvg(dice, svg);
  const lenient = seed % 4 !== 0;
  expect(await outcomeOf(svg, { lenient, machine: 'paper' })).toEqual(await outcomeOf(svg, { lenient }));
});

test.each(seeds(30))('a mutated machine file: seed %i', async (seed) => {
  const dice = new Dice(seed);
  const preset = dice.pick(['paper', 'desktop'] as const);
  const description = { version: 1, extends: preset };
  for (const name of [dice.pick(PARAMETER_NAMES), dice.pick(['lmbVectors', 'gmbVectors', 'threadsPerCore'])]) {
    const scaled = Math.ceil(MACHINES.paper[name] * 2 ** (7 * dice.unit() - 2));
    description[name] = dice.chance(0.1) ? dice.pick([0, -1, 0.5, 1e38, null, [], {}, true, '7']) : scaled;
  }
  const file = join(scratchFolder(), 'machine.json');
  writeFileSync(file, JSON.stringify(description));

  let machine;
  try {
    machine = openMachine(file);
  } catch (error) {
    expect(String(error)).toMatch(new RegExp(`machine.json': "?(${PARAMETER_NAMES.join('|')})"? must`));
    return;
  }
  const outcome = await outcomeOf(SVG, { machine });
  if (outcome instanceof Error) expect(outcome.message).toMatch(/LMB of machine .* is too small/);
  else expect(outcome).toBe(await outcomeOf(SVG, {}));
});
