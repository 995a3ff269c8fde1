// Calls a C function by name: C's arguments in, the context's method called, C's result and out-pointers back.

import { Context } from '../context.js';
import { illegalArgument } from '../errors.js';
import type { HandleTable } from '../handles.js';
import { type CArgument, type Elements, elementsOf, type NamedArguments } from './pointers.js';
import type { CParameter, Signature } from './signature.js';
import { signatureOf } from './table.js';

/** Undefined for a `void` function. */
export type CResult = number | string | null | undefined;

type Methods = Record<string, (...args: CArgument[]) => unknown>;

/** Errors are thrown or recorded, as the context's `errors` option says. A failed call writes through no pointer. */
export function callC(context: Context, name: string, cArguments: readonly CArgument[]): CResult {
  const signature = signatureOf(name);
  const { parameters, method, returns } = signature;
  if (cArguments.length !== parameters.length) {
    throw new TypeError(`${name} takes ${parameters.length} arguments, not ${cArguments.length}`);
  }
  const { errors, objects } = Context.stateOf(context);
  const failures = errors.failures;
  let result: unknown = 0;
  try {
    const args = checkedArguments(signature, cArguments, objects);
    const passed = parameters.filter(({ role }) => role !== 'count' && role !== 'output').map(({ name }) => args[name]);
    result = (context as unknown as Methods)[method](...passed);
    const outputs = parameters.filter(({ role }) => role === 'output');
    if (errors.failures === failures) writeOutputs(outputs, args, result);
  } catch (thrown) {
    errors.report(method, thrown);
  }
  if (returns === 'void') return undefined;
  return typeof result === 'boolean' ? Number(result) : (result as CResult);
}

function checkedArguments(
  { parameters }: Signature,
  given: readonly CArgument[],
  objects: HandleTable,
): NamedArguments {
  const args: NamedArguments = {};
  parameters.forEach(({ name }, i) => (args[name] = given[i]));
  for (const parameter of parameters) {
    if (parameter.pointer) args[parameter.name] = elementsOf(parameter, parameter.pointer, args, objects);
  }
  return args;
}

function writeOutputs(outputs: readonly CParameter[], args: NamedArguments, result: unknown): void {
  for (const { name } of outputs) {
    const target = args[name] as Elements | null;
    if (target === null) continue;
    const values = outputs.length === 1 ? (result as number[]) : [(result as Record<string, number>)[name]];
    if (target.length > values.length) {
      throw illegalArgument('count', `must be at most ${values.length}, not ${target.length}`);
    }
    target.set(values.slice(0, target.length));
  }
}
