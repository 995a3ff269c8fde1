// Icons come in crowds of one size, and a new context would add a twentieth to the time of each. So one is kept for as
// long as small pictures ask for the same options.
import type { Context } from '../vg-api/context.js';
import { createContext } from '../vg-api/create-context.js';
import type { ContextOptions } from '../vg-api/options.js';
import type { Size } from './bounds.js';

/** A larger picture would hold on to more memory, and gain nothing. */
const MOST_KEPT_PIXELS = 512 * 512;

export function isSmall({ width, height }: Size): boolean {
  return width * height <= MOST_KEPT_PIXELS;
}

export interface Loan {
  /** In a context that is not new, the borrower must clear the surface, and set all the state that it relies on, as a scene does. */
  readonly isNew: boolean;
  /** In one that will be kept, the borrower must destroy the objects that it makes. */
  readonly willBeKept: boolean;
}

let lastOptions = '';
/** Only once options have come twice running, so that a single picture leaves nothing behind. */
let kept: Context | undefined;

/** Lends a context that may have drawn before. One in which `work` fails is not kept. */
export function withKeptContext<Result>(
  options: Omit<ContextOptions, 'share' | 'simulator'>,
  work: (vg: Context, loan: Loan) => Result,
): Result {
  const wanted = JSON.stringify(options);
  const keeps = wanted === lastOptions && isSmall(options);
  const spare = kept;
  lastOptions = wanted;
  kept = undefined;
  if (!keeps) spare?.close();

  const vg = keeps && spare ? spare : createContext(options);
  try {
    const result = work(vg, { isNew: vg !== spare, willBeKept: keeps });
    if (keeps) kept = vg;
    return result;
  } finally {
    if (vg !== kept) vg.close();
  }
}
