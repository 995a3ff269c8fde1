// OpenVG's errors. A check throws a `Refusal` before any state changes, and its call makes that a `VGError`.

import { TooComplex } from '../geometry/too-complex.js';
import { OutOfDeviceMemory } from '../gpgpu-sim/errors.js';
import { type Enum, type EnumerationName, nameOf, valuesOf, VG } from './constants.js';
import { VGU, type VGUErrorCode } from './vgu/constants.js';

export type ErrorCode = Enum<'VGErrorCode'>;

/** A call broke a rule of OpenVG, or ran out of memory. */
export class VGError extends Error {
  override name = 'VGError';

  constructor(
    /** What `vgGetError` would return in C, or what a VGU function would. */
    readonly code: ErrorCode | VGUErrorCode,
    /** The method's name. */
    readonly call: string,
    /** The argument at fault, if there is one. */
    readonly argument: string | undefined,
    rule: string,
    options?: ErrorOptions,
  ) {
    super(`${call}: ${argument === undefined ? '' : `${argument} `}${rule} (${nameOfCode(code)})`, options);
  }
}

function nameOfCode(code: number): string {
  const utility = Object.entries(VGU).find(([, value]) => value === code);
  return utility ? `VGU_${utility[0]}` : `VG_${nameOf('VGErrorCode', code)}`;
}

/** A broken rule, from code that need not know which call it serves. The rule reads on from the argument's name. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly argument: string,
    rule: string,
  ) {
    super(rule);
  }
}

export function illegalArgument(argument: string, rule: string): Refusal {
  return new Refusal(VG.ILLEGAL_ARGUMENT_ERROR, argument, rule);
}

export function notOneOf(argument: string, enumeration: EnumerationName, value: number): Refusal {
  const names = valuesOf(enumeration).map((legal) => nameOf(enumeration, legal));
  const expected = names.length <= 5 ? `one of ${names.join(', ')}` : `a ${enumeration}`;
  return illegalArgument(argument, `must be ${expected}, not ${value}`);
}

/** What `call` reports for something thrown inside it. Device faults and our own bugs pass through. */
export function errorOfCall(call: string, thrown: unknown): unknown {
  if (thrown instanceof Refusal) return new VGError(thrown.code, call, thrown.argument, thrown.message);
  if (thrown instanceof OutOfDeviceMemory || thrown instanceof TooComplex) {
    return new VGError(VG.OUT_OF_MEMORY_ERROR, call, undefined, thrown.message, { cause: thrown });
  }
  return thrown;
}

export type ErrorMode = 'throw' | 'record';

/** Where a context's errors go. */
export class ErrorLog {
  /** How many calls have had an error recorded, so that a caller can tell whether the last one did. */
  failures = 0;
  private oldest: ErrorCode = VG.NO_ERROR;

  constructor(readonly mode: ErrorMode) {}

  /** Returns only if the error has been recorded. */
  report(call: string, thrown: unknown): void {
    const error = errorOfCall(call, thrown);
    if (this.mode === 'throw' || !(error instanceof VGError)) throw error;
    this.failures++;
    if (this.oldest === VG.NO_ERROR) this.oldest = error.code as ErrorCode;
  }

  take(): ErrorCode {
    const code = this.oldest;
    this.oldest = VG.NO_ERROR;
    return code;
  }
}
