// How a parameter is described. The context and each kind of object have one table of these.

import type { ENUMERATIONS } from '../enumerations.js';
import { type EnumerationName, nameOf, valuesOf } from '../constants.js';

/** Passes a changed value on to what draws with it. The value starts at `values[at]`. */
export type Apply<Owner> = (owner: Owner, values: readonly number[], at: number) => void;

/** Works out what follows from a list, and returns the way to pass that on. */
export type PrepareList<Owner> = (values: readonly number[]) => (owner: Owner) => void;

/** Never edited, so any owner can have it, and have it again. */
export interface List<Owner> {
  readonly values: readonly number[];
  readonly apply: (owner: Owner) => void;
}

const RECENT_LISTS = 8;

export type ElementType = 'int' | 'float';

export interface ParameterSpec<Owner> {
  readonly type: ElementType;
  readonly shape: 'scalar' | 'vector' | 'list';
  /** A list starts empty. */
  readonly initial?: readonly number[];
  /** A list holds up to `most` groups of `group` elements, and drops the rest. */
  readonly group?: number;
  readonly most?: number;
  readonly choices?: { readonly enumeration: EnumerationName; readonly values: readonly number[] };
  /** Makes the parameter read-only. */
  readonly read?: (owner: Owner) => number;
  readonly apply?: Apply<Owner>;
  readonly prepare?: PrepareList<Owner>;
}

export function scalar<Owner>(type: ElementType, initial: number, apply?: Apply<Owner>): ParameterSpec<Owner> {
  return { type, shape: 'scalar', initial: [initial], apply };
}

/** `apply` gets the constant's place in its enumeration, counting from 0. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- an enum in the same order may stand for it
export function choice<Owner, Index extends number = number>(
  enumeration: EnumerationName,
  initial: number,
  apply?: (owner: Owner, index: Index) => void,
): ParameterSpec<Owner> {
  const legal = valuesOf(enumeration);
  const applyIndex: Apply<Owner> = (owner, values, at) => apply?.(owner, legal.indexOf(values[at]) as Index);
  return { ...scalar('int', initial, applyIndex), choices: { enumeration, values: legal } };
}

/** A VGboolean: anything but 0 is true. */
export function flag<Owner>(initial: boolean, apply?: (owner: Owner, on: boolean) => void): ParameterSpec<Owner> {
  return scalar('int', Number(initial), (owner, values, at) => apply?.(owner, values[at] !== 0));
}

/** A fixed number of floats. */
export function vector<Owner>(initial: readonly number[], apply?: Apply<Owner>): ParameterSpec<Owner> {
  return { type: 'float', shape: 'vector', initial, apply };
}

export function list<Owner>(
  type: ElementType,
  group: number,
  most: number,
  prepare: PrepareList<Owner>,
): ParameterSpec<Owner> {
  return { type, shape: 'list', group, most, prepare };
}

export function readOnly<Owner>(type: ElementType, read: (owner: Owner) => number): ParameterSpec<Owner> {
  return { type, shape: 'scalar', read };
}

/** A spec with its name and its place in storage. All have the same fields, which keeps the setters monomorphic. */
export class Parameter<Owner> {
  readonly integer: boolean;
  readonly shape: ParameterSpec<Owner>['shape'];
  /** The elements of a scalar or a vector; the most that a list keeps. */
  readonly size: number;
  readonly group: number;
  readonly choices: ParameterSpec<Owner>['choices'];
  readonly read: ParameterSpec<Owner>['read'];
  readonly apply: Apply<Owner> | undefined;
  /** A program that goes round a few lists makes none of them twice. */
  readonly recentLists: List<Owner>[] = [];
  private nextRecent = 0;
  private readonly prepare: PrepareList<Owner>;

  constructor(
    readonly name: string,
    /** Its first element among the fixed values, or its index among the lists. */
    readonly at: number,
    spec: ParameterSpec<Owner>,
  ) {
    this.integer = spec.type === 'int';
    this.shape = spec.shape;
    this.group = spec.group ?? 1;
    this.size = spec.initial?.length ?? this.group * (spec.most ?? 1);
    this.choices = spec.choices;
    this.read = spec.read;
    this.apply = spec.apply;
    this.prepare = spec.prepare ?? (() => () => undefined);
  }

  makeList(values: readonly number[]): List<Owner> {
    this.nextRecent %= RECENT_LISTS;
    return (this.recentLists[this.nextRecent++] = { values, apply: this.prepare(values) });
  }
}

/** One spec for each constant of a `*ParamType` enumeration. */
export type ParameterSpecs<Owner, Name extends EnumerationName> = Record<
  keyof (typeof ENUMERATIONS)[Name],
  ParameterSpec<Owner>
>;

export class ParameterTable<Owner> {
  /** The defaults of all scalars and vectors, end to end. */
  readonly initialValues: number[] = [];
  readonly initialLists: List<Owner>[] = [];
  readonly writable: Parameter<Owner>[] = [];
  private readonly firstToken: number;
  private readonly byToken: (Parameter<Owner> | undefined)[] = [];

  constructor(
    readonly enumeration: EnumerationName,
    specs: Record<string, ParameterSpec<Owner>>,
  ) {
    const tokens = valuesOf(enumeration);
    this.firstToken = Math.min(...tokens);
    for (const token of tokens) {
      const name = nameOf(enumeration, token);
      const spec = specs[name];
      const at = spec.shape === 'list' ? this.initialLists.length : this.initialValues.length;
      this.initialValues.push(...(spec.initial ?? []));
      const parameter = new Parameter(name, at, spec);
      if (spec.shape === 'list') this.initialLists.push(parameter.makeList([]));
      this.byToken[token - this.firstToken] = parameter;
      if (spec.read === undefined) this.writable.push(parameter);
    }
  }

  find(token: number): Parameter<Owner> | undefined {
    return this.byToken[token - this.firstToken];
  }
}
