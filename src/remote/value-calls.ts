// Most calls of a frame have no pointers. Each such function gets code of its own that goes from its words straight to
// its method, so V8 can inline that as it does in a program, and boxes no number. The code comes from the table alone.

import type { CResult } from '../vg-api/c/call.js';
import type { Context } from '../vg-api/context.js';
import * as vgu from '../vg-api/vgu/index.js';
import type { HandleMap } from './handle-map.js';
import { Field, WIRE_FUNCTIONS, type WireFunction } from './wire/functions.js';

/** The arguments start at word `at`, in two views of the same memory. */
type ValueCall = (vg: Context, handles: HandleMap, ints: Int32Array, floats: Float32Array, at: number) => CResult;

const compiled = WIRE_FUNCTIONS.map((): ValueCall | undefined => undefined);

export function valueCall(fn: WireFunction): ValueCall {
  return (compiled[fn.index] ??= compile(fn));
}

/** For `vgDrawPath`, the body is `vg.drawPath(handles.toOurs(ints[at + 0]), ints[at + 1] >>> 0)`. */
function compile({ fields, method, isUtility }: WireFunction): ValueCall {
  const args = fields.map(argument).join(', ');
  const body = isUtility ? `vgu.${method}(vg, ${args})` : `vg.${method}(${args})`;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- nothing that a client sends is in the text
  const make = new Function('vgu', `return (vg, handles, ints, floats, at) => ${body}`);
  return (make as (utilities: typeof vgu) => ValueCall)(vgu);
}

function argument(field: Field, i: number): string {
  if (field === Field.Float) return `floats[at + ${i}]`;
  if (field === Field.Handle) return `handles.toOurs(ints[at + ${i}])`;
  return field === Field.Unsigned ? `ints[at + ${i}] >>> 0` : `ints[at + ${i}]`;
}
