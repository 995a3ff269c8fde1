/** Machine files: a preset with some of its parameters changed, as JSON. */
import { basename } from 'node:path';
import { PARAMETER_NAMES } from '../gpgpu-sim/machine-parameters.js';
import { type Machine, type MachineName, MACHINES, resolveMachine } from '../gpgpu-sim/machine.js';
import { readInput } from './files.js';

const FORMAT_VERSION = 1;
const PRESETS = Object.keys(MACHINES).join(', ');

/** A preset, or the machine in a file. */
export function openMachine(name: string): Machine {
  if (Object.hasOwn(MACHINES, name)) return MACHINES[name as MachineName];
  if (!/[./\\]/.test(name)) throw new Error(`--machine must be ${PRESETS} or a JSON file, not '${name}'`);
  return readInput(name, (bytes) => parseMachine(new TextDecoder().decode(bytes), basename(name, '.json')));
}

function parseMachine(text: string, fileName: string): Machine {
  const file: unknown = JSON.parse(text);
  if (typeof file !== 'object' || file === null) throw new Error('a machine is a JSON object');
  const { version, extends: preset = 'paper', name = fileName, ...changes } = file as Record<string, unknown>;
  if (version !== FORMAT_VERSION)
    throw new Error(`it must have "version": ${FORMAT_VERSION}, the format that this reads`);
  if (typeof preset !== 'string' || !Object.hasOwn(MACHINES, preset))
    throw new Error(`"extends" must be one of ${PRESETS}`);
  if (typeof name !== 'string' || /\p{Cc}/u.test(name)) throw new Error('"name" must be one line of text');
  for (const [key, value] of Object.entries(changes)) {
    if (!(PARAMETER_NAMES as string[]).includes(key)) {
      throw new Error(`"${key}" is not a parameter; they are ${PARAMETER_NAMES.join(', ')}`);
    }
    if (typeof value === 'string') throw new Error(`"${key}" must not be in quotes`);
  }
  return resolveMachine({ machine: { ...MACHINES[preset as MachineName], ...changes, name } });
}
