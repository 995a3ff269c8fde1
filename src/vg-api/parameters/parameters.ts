// The parameter values of one context or object: the rules of section 5.2, once for all the getters and setters.

import { haveSameBits } from '../../geometry/float32.js';
import { requireArray, toInt } from '../arguments.js';
import { illegalArgument, notOneOf, type Refusal } from '../errors.js';
import type { List, Parameter, ParameterTable } from './table.js';

/** `asInt` says whether the caller uses an `i` function or an `f` one. */
export interface ParameterAccess {
  setScalar(token: number, value: number, asInt: boolean): void;
  setVector(token: number, values: ArrayLike<number>, asInt: boolean): void;
  getScalar(token: number, asInt: boolean): number;
  getVector(token: number, asInt: boolean): number[];
}

/** Keeps values as they were set. Setting a scalar or a list to what it is applies nothing, so caches survive. */
export class Parameters<Owner> implements ParameterAccess {
  private readonly values: number[];
  private readonly lists: List<Owner>[];

  constructor(
    private readonly table: ParameterTable<Owner>,
    private readonly owner: Owner,
  ) {
    this.values = table.initialValues.slice();
    this.lists = table.initialLists.slice();
  }

  setScalar(token: number, value: number, asInt: boolean): void {
    const parameter = this.find(token);
    if (parameter.shape !== 'scalar') throw notScalar(parameter);
    if (parameter.read !== undefined) return;
    const stored = convert(value, asInt, parameter.integer);
    const { values } = this;
    if (isSame(values[parameter.at], stored)) return;
    const { choices } = parameter;
    if (choices?.values.includes(stored) === false) throw notOneOf('value', choices.enumeration, value);
    store(values, parameter.at, stored);
    parameter.apply?.(this.owner, values, parameter.at);
  }

  setVector(token: number, values: ArrayLike<number>, asInt: boolean): void {
    const parameter = this.find(token);
    requireArray('values', values, 0);
    const { shape } = parameter;
    const fits = shape === 'list' ? values.length % parameter.group === 0 : values.length === parameter.size;
    if (!fits) throw wrongCount(parameter, values.length);
    if (shape === 'vector') this.setFixed(parameter, values, asInt);
    else if (shape === 'list') this.setList(parameter, values, asInt);
    else this.setScalar(token, values[0], asInt);
  }

  getScalar(token: number, asInt: boolean): number {
    const parameter = this.find(token);
    if (parameter.shape !== 'scalar') throw notScalar(parameter);
    return toElement(parameter.read?.(this.owner) ?? this.values[parameter.at], asInt);
  }

  getVector(token: number, asInt: boolean): number[] {
    const { shape, at, size } = this.find(token);
    const result: number[] = [];
    if (shape === 'scalar') store(result, 0, this.getScalar(token, asInt));
    else {
      const stored = shape === 'list' ? this.lists[at].values : this.values.slice(at, at + size);
      stored.forEach((value, i) => store(result, i, toElement(value, asInt)));
    }
    return result;
  }

  /** Returns every parameter to its default, applying only those that had left it. */
  reset(): void {
    const { values, lists, owner } = this;
    const { writable, initialValues, initialLists } = this.table;
    for (const { shape, at, size, apply } of writable) {
      if (shape === 'list') {
        if (lists[at].values.length === 0) continue;
        lists[at] = initialLists[at];
        lists[at].apply(owner);
      } else {
        let changed = false;
        for (let i = at; i < at + size; i++) {
          changed ||= values[i] !== initialValues[i];
          values[i] = initialValues[i];
        }
        if (changed) apply?.(owner, values, at);
      }
    }
  }

  private find(token: number): Parameter<Owner> {
    const parameter = this.table.find(token);
    if (parameter === undefined) throw notOneOf('paramType', this.table.enumeration, token);
    return parameter;
  }

  private setFixed({ at, size, integer, apply }: Parameter<Owner>, given: ArrayLike<number>, asInt: boolean): void {
    const { values } = this;
    for (let i = 0; i < size; i++) store(values, at + i, convert(given[i], asInt, integer));
    apply?.(this.owner, values, at);
  }

  private setList(parameter: Parameter<Owner>, given: ArrayLike<number>, asInt: boolean): void {
    const { at } = parameter;
    if (holds(this.lists[at], parameter, given, asInt)) return;
    this.lists[at] = listOf(parameter, given, asInt);
    this.lists[at].apply(this.owner);
  }
}

/** One of the parameter's recent lists, if one holds these values. */
function listOf<Owner>(parameter: Parameter<Owner>, given: ArrayLike<number>, asInt: boolean): List<Owner> {
  const { size, integer, recentLists } = parameter;
  for (let i = 0; i < recentLists.length; i++)
    if (holds(recentLists[i], parameter, given, asInt)) return recentLists[i];
  const values: number[] = [];
  for (let i = 0; i < Math.min(given.length, size); i++) store(values, i, convert(given[i], asInt, integer));
  return parameter.makeList(values);
}

function holds<Owner>(
  { values }: List<Owner>,
  { size, integer }: Parameter<Owner>,
  given: ArrayLike<number>,
  asInt: boolean,
): boolean {
  let same = values.length === Math.min(given.length, size);
  for (let i = 0; same && i < values.length; i++) same = isSame(values[i], convert(given[i], asInt, integer));
  return same;
}

/** A C caller can tell two NaNs apart by their bits, as it can 0 and -0. */
function isSame(a: number, b: number): boolean {
  return Object.is(a, b) && (!Number.isNaN(a) || haveSameBits(a, b));
}

/** V8 may change a NaN's bits as it enters an array of doubles, but not an array that has held anything else. */
function store(values: unknown[], index: number, value: number): void {
  if (Number.isNaN(value)) values[index] = undefined;
  values[index] = value;
}

function toElement(value: number, integer: boolean): number {
  return integer ? toInt(value) : Math.fround(value);
}

/** First to the C type of the argument, then to that of the parameter. */
function convert(value: number, fromInt: boolean, integer: boolean): number {
  const argument = toElement(value, fromInt);
  return fromInt === integer ? argument : toElement(argument, integer);
}

function notScalar<Owner>({ name }: Parameter<Owner>): Refusal {
  return illegalArgument('paramType', `must be a scalar, but ${name} is a vector: use the fv or iv call`);
}

function wrongCount<Owner>({ name, shape, group, size }: Parameter<Owner>, count: number): Refusal {
  const expected = shape === 'list' ? `a multiple of ${group}` : size;
  return illegalArgument('values', `of ${name} must number ${expected}, not ${count}`);
}
