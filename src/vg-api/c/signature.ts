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

/** Where the parameters that a pointer's rule names are in the list, so that no call has to look up a name. */
export type Places = Readonly<Record<(typeof NAMING_FIELDS)[number], number> & { factors: readonly number[] }>;

export interface CParameter {
  readonly name: string;
  /** Where it is in the list. */
  readonly index: number;
  /** The C type of the value, or of one element behind the pointer. */
  readonly type: string;
  readonly role: Role;
  readonly pointer: PointerRule | undefined;
  readonly places: Places;
}

export interface Signature {
  /** As a header declares it. */
  readonly prototype: string;
  readonly name: string;
  readonly returns: string;
  readonly parameters: readonly CParameter[];
  /** Those whose role is `output`. */
  readonly outputs: readonly CParameter[];
  /** The name of the JavaScript method. */
  readonly method: string;
}

const NAMING_FIELDS = ['count', 'path', 'segments', 'start', 'stride', 'format', 'width', 'height'] as const;
const NO_PLACES = placesOf({}, []);

const PROTOTYPE = /^(?<returns>.+?) ?(?<name>vgu?(?<method>[A-Z]\w*))\((?<list>.+)\)$/;
const DECLARATION = /^(?<constant>const )?(?<type>\w+) (?<star>\*)?(?<name>\w+)$/;

export function signature(prototype: string, pointers: Readonly<Record<string, PointerRule>> = {}): Signature {
  const { returns, name, method, list } = parse(PROTOTYPE, prototype);
  const counts = Object.values(pointers).flatMap((rule) => (rule.kind === 'counted' ? [rule.count] : []));
  const declarations = (list === 'void' ? [] : list.split(', ')).map((text) => parse(DECLARATION, text));
  const names = declarations.map(({ name }) => name);
  const parameters = declarations.map(({ constant, type, star, name }, index): CParameter => {
    const pointer = pointers[name] as PointerRule | undefined;
    if (Boolean(star) !== Boolean(pointer)) throw new Error(`${prototype}: ${name} needs a rule if it is a pointer`);
    const role = pointer ? roleOfPointer(pointer, Boolean(constant)) : counts.includes(name) ? 'count' : 'value';
    return { name, index, type, role, pointer, places: pointer ? placesOf(pointer, names) : NO_PLACES };
  });
  const outputs = parameters.filter(({ role }) => role === 'output');
  return { prototype, name, returns, parameters, outputs, method: method[0].toLowerCase() + method.slice(1) };
}

function roleOfPointer({ kind }: PointerRule, isConstant: boolean): Role {
  return isConstant ? 'input' : kind === 'pixels' ? 'buffer' : 'output';
}

/** With -1 for each field that the rule lacks. */
function placesOf(rule: object, names: readonly string[]): Places {
  const fields = rule as Record<string, string> & { factors?: string[] };
  const places = NAMING_FIELDS.map((field) => [field, names.indexOf(fields[field])]);
  return Object.fromEntries([
    ...places,
    ['factors', fields.factors?.map((name) => names.indexOf(name)) ?? []],
  ]) as Places;
}

function parse(pattern: RegExp, text: string): Record<string, string> {
  const groups = pattern.exec(text)?.groups;
  if (groups === undefined) throw new SyntaxError(`cannot read '${text}' as C`);
  return groups;
}
