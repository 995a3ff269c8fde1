// Calls a C function by name: C's arguments in, the context's method called, C's result and out-pointers back.

import { Context } from '../context.js';
import { illegalArgument } from '../errors.js';
import type { HandleTable } from '../handles.js';
import { VGU } from '../vgu/constants.js';
import { vguFailure } from '../vgu/errors.js';
import * as vgu from '../vgu/index.js';
import { type CArgument, type Elements, elementsOf, type NamedArguments } from './pointers.js';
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
    if ('path' in args) return utility(context, ...methodArguments(signature, args)) as number;
    writeOutputs(signature, args, utility(...methodArguments(signature, args)));
    return VGU.NO_ERROR;
  } catch (thrown) {
    return vguFailure(errors.mode, signature.method, thrown);
  }
}

function methodArguments({ parameters, outputs }: Signature, args: NamedArguments): unknown[] {
  const passed: unknown[] = [];
  for (const { name, role } of parameters) if (role !== 'count' && role !== 'output') passed.push(args[name]);
  const omitted = outputs.length > 0 ? outputs.filter((name) => args[name] === null) : outputs;
  if (omitted.length > 0) passed.push(omitted);
  return passed;
}

function checkedArguments(
  { parameters }: Signature,
  given: readonly CArgument[],
  objects: HandleTable,
): NamedArguments {
  const args: NamedArguments = {};
  for (let i = 0; i < parameters.length; i++) args[parameters[i].name] = given[i];
  for (const parameter of parameters) {
    if (parameter.pointer) args[parameter.name] = elementsOf(parameter, parameter.pointer, args, objects);
  }
  return args;
}

function writeOutputs({ outputs }: Signature, args: NamedArguments, result: unknown): void {
  for (const name of outputs) {
    const target = args[name] as Elements | null;
    if (target === null || (outputs.length > 1 && !(name in (result as object)))) continue;
    const values = outputs.length === 1 ? (result as number[]) : [(result as Record<string, number>)[name]];
    if (target.length > values.length) {
      throw illegalArgument('count', `must be at most ${values.length}, not ${target.length}`);
    }
    target.set(values.slice(0, target.length));
  }
}
