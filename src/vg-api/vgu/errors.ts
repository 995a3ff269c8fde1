// VGU's errors. They are results rather than state, so they never reach `getError`.

import { VG } from '../constants.js';
import { type ErrorMode, Refusal, VGError } from '../errors.js';
import { VGU, type VGUErrorCode } from './constants.js';

const CODES = new Map<number, VGUErrorCode>([
  [VG.BAD_HANDLE_ERROR, VGU.BAD_HANDLE_ERROR],
  [VG.OUT_OF_MEMORY_ERROR, VGU.OUT_OF_MEMORY_ERROR],
  [VG.PATH_CAPABILITY_ERROR, VGU.PATH_CAPABILITY_ERROR],
]);

/** What `call` returns for something thrown inside it, where its context records errors. Otherwise it throws. */
export function vguFailure(mode: ErrorMode, call: string, thrown: unknown): VGUErrorCode {
  const error =
    thrown instanceof Refusal
      ? new VGError(
          CODES.get(thrown.code) ?? VGU.ILLEGAL_ARGUMENT_ERROR,
          `vgu.${call}`,
          thrown.argument,
          thrown.message,
        )
      : thrown;
  if (mode === 'throw' || !(error instanceof VGError)) throw error;
  return error.code as VGUErrorCode;
}
