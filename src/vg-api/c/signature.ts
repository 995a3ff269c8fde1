// One row of the table of C functions: a prototype, parsed, with a rule for each pointer.

import type { PointerRule } from './lengths.js';

/**
 * What becomes of a C parameter in the method:
 * - `value` and `input` are passed on, the latter as an array of exactly the rule's length;
 * - `count` is dropped, since an array's length gives it;
 * - `output` is dropped and filled from the result: an array if it is the only output, otherwise an object with a
 *   number under each output's name. If outputs may be null, the method's last argument names those that are;
 * - `buffer` is passed on for the method to write into.
 */
export type Role = 'value' | 'input' | 'count' | 'output' | 'buffer';

export interface CParameter {
  readonly name: string;
  /** The C type of the value, or of one element behind the pointer. */
  readonly type: string;
  readonly role: Role;
  readonly pointer: PointerRule | undefined;
}

export interface Signature {
  /** As a header declares it. */
  readonly prototype: string;
  readonly name: string;
  readonly returns: string;
  readonly parameters: readonly CParameter[];
  /** The names of those whose role is `output`. */
  readonly outputs: readonly string[];
  /** The name of the JavaScript method. */
  readonly method: string;
}

const PROTOTYPE = /^(?<returns>.+?) ?(?<name>vgu?(?<method>[A-Z]\w*))\((?<list>.+)\)$/;
const DECLARATION = /^(?<constant>const )?(?<type>\w+) (?<star>\*)?(?<name>\w+)$/;

export function signature(prototype: string, pointers: Readonly<Record<string, PointerRule>> = {}): Signature {
  const { returns, name, method, list } = parse(PROTOTYPE, prototype);
  const counts = Object.values(pointers).flatMap((rule) => (rule.kind === 'counted' ? [rule.count] : []));
  const parameters = (list === 'void' ? [] : list.split(', ')).map((declaration): CParameter => {
    const { constant, type, star, name } = parse(DECLARATION, declaration);
    const pointer = pointers[name] as PointerRule | undefined;
    if (Boolean(star) !== Boolean(pointer)) throw new Error(`${prototype}: ${name} needs a rule if it is a pointer`);
    if (pointer === undefined) return { name, type, pointer, role: counts.includes(name) ? 'count' : 'value' };
    return { name, type, pointer, role: constant ? 'input' : pointer.kind === 'pixels' ? 'buffer' : 'output' };
  });
  const outputs = parameters.filter(({ role }) => role === 'output').map(({ name }) => name);
  return { prototype, name, returns, parameters, outputs, method: method[0].toLowerCase() + method.slice(1) };
}

function parse(pattern: RegExp, text: string): Record<string, string> {
  const groups = pattern.exec(text)?.groups;
  if (groups === undefined) throw new SyntaxError(`cannot read '${text}' as C`);
  return groups;
}
