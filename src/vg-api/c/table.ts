// The table of every C function. The wire codec, the C stubs and headers, and `callC` are derived from it.

import type { Signature } from './signature.js';
import * as chapters from './table/index.js';

export const SIGNATURES: readonly Signature[] = Object.values(chapters).flat();

const BY_NAME = new Map(SIGNATURES.map((signature) => [signature.name, signature]));

export function signatureOf(name: string): Signature {
  const signature = BY_NAME.get(name);
  if (signature === undefined) throw new RangeError(`there is no OpenVG function called ${name}`);
  return signature;
}
