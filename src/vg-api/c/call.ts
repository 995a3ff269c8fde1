// Calls a C function by name: C's arguments in, the context's method called, C's result and out-pointers back.

import { Context } from '../context.js';
import { illegalArgument } from '../errors.js';
import type { HandleTable } from '../handles.js';
import { VGU } from '../vgu/constants.js';
import { vguFailure } from '../vgu/errors.js';
import * as vgu from '../vgu/index.js';
import { type CArgument, type Elements, elementsOf } from './pointers.js';
import type { Signature } from './signature.js';
import { signatureOf } from './table.js';

/** Undefined for a `void` function. */
export type CResult = number | string | null | undefined;

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** Errors are thrown or recorded, as the context's `errors` option says. A failed call writes through no pointer. */
export function callC(context: Context, name: string, cArguments: readonly CArgument[]): CResult {
  const signature = signatureOf(name);
  const { parameters, method, returns } = signature;
  if (cArguments.length !== parameters.length) {
    throw new TypeError(`${name} takes ${parameters.length} arguments, not ${cArguments.length}`);
  }
  if (returns === 'VGUErrorCode') return callUtility(context, signature, cArguments);
  const { errors, objects } = Context.stateOf(context);
  const failures = errors.failures;
  let result: unknown = 0;
  try {
    const args = checkedArguments(signature, cArguments, objects);
    result = (context as unknown as Methods)[method](...methodArguments(signature, args));
    if (errors.failures === failures) writeOutputs(signature, args, result);
  } catch (thrown) {
    errors.report(method, thrown);
  }
  if (returns === 'void') return undefined;
  return typeof result === 'boolean' ? Number(result) : (result as CResult);
}

/** A VGU function returns its error. Those that add to a path take the context first; the others give a matrix. */
function callUtility(context: Context, signature: Signature, cArguments: readonly CArgument[]): number {
  const { errors, objects } = Context.stateOf(context);
  const utility = (vgu as unknown as Methods)[signature.method];
  try {
    const args = checkedArguments(signature, cArguments, objects);
    if (signature.outputs.length === 0) return utility(context, ...methodArguments(signature, args)) as number;
    writeOutputs(signature, args, utility(...methodArguments(signature, args)));
    return VGU.NO_ERROR;
  } catch (thrown) {
    return vguFailure(errors.mode, signature.method, thrown);
  }
}

function methodArguments({ parameters, outputs }: Signature, args: readonly CArgument[]): unknown[] {
  const passed: unknown[] = [];
  for (const { index, role } of parameters) if (role !== 'count' && role !== 'output') passed.push(args[index]);
  if (outputs.length === 0) return passed;
  const omitted = outputs.filter(({ index }) => args[index] === null).map(({ name }) => name);
  return omitted.length === 0 ? passed : [...passed, omitted];
}

function checkedArguments({ parameters }: Signature, given: readonly CArgument[], objects: HandleTable): CArgument[] {
  const args = given.slice();
  for (const parameter of parameters) {
    if (parameter.pointer) args[parameter.index] = elementsOf(parameter, parameter.pointer, args, objects);
  }
  return args;
}

function writeOutputs({ outputs }: Signature, args: readonly CArgument[], result: unknown): void {
  for (const { name, index } of outputs) {
    const target = args[index] as Elements | null;
    if (target === null || (outputs.length > 1 && !(name in (result as object)))) continue;
    const values = outputs.length === 1 ? (result as number[]) : [(result as Record<string, number>)[name]];
    if (target.length > values.length) {
      throw illegalArgument('count', `must be at most ${values.length}, not ${target.length}`);
    }
    target.set(values.slice(0, target.length));
  }
}
