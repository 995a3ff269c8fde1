/** Decides whether a build step must run, by comparing its files' contents with those of its last run. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMPS = '.cache/build';

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {string[]} inputs Files and folders that the step reads.
 * @property {string} output The folder that this step alone writes.
 * @property {() => void} run
 */

/** @param {Step} step */
export function runIfStale(step) {
  const inputs = fingerprint(step.inputs);
  const outputIntact = readStamp(step, 'output') === fingerprint([step.output]);
  if (outputIntact && readStamp(step, 'inputs') === inputs) return;

  console.error(`Building ${step.name}`);
  writeStamp(step, 'inputs', 'unfinished');
  // An incremental step trusts its earlier output, so output that anything else has touched must go.
  if (!outputIntact) rmSync(step.output, { recursive: true, force: true });
  try {
    step.run();
    writeStamp(step, 'inputs', inputs);
  } finally {
    writeStamp(step, 'output', fingerprint([step.output]));
  }
}

function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.filter(existsSync).flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

function readStamp(step, side) {
  const file = join(STAMPS, `${step.name}.${side}`);
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

function writeStamp(step, side, stamp) {
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(join(STAMPS, `${step.name}.${side}`), stamp);
}
