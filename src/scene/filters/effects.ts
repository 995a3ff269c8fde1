// Common effects, made of primitives: CSS's filter functions. Each reads the source unless it is given an input.
import type { Point } from '../affine.js';
import type { Colour } from '../paint.js';
import type { FilterInput, Primitive, Transfer } from './primitives.js';

/** Three rows of three, which leave alpha alone. */
type Mixing = readonly number[];

const UNCHANGED: Mixing = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const GREY: Mixing = [0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072];
const QUARTER_TURN: Mixing = [-0.213, -0.715, 0.928, 0.143, 0.14, -0.283, -0.787, 0.715, 0.072];
const SEPIA: Mixing = [0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131];

function between(from: Mixing, to: Mixing, amount: number): Mixing {
  return from.map((value, i) => value + amount * (to[i] - value));
}

function mixed(mixing: Mixing, input: FilterInput | undefined): Primitive<'colourMatrix'> {
  const rows = [0, 3, 6].flatMap((start) => [...mixing.slice(start, start + 3), 0, 0]);
  return { kind: 'colourMatrix', input, matrix: [...rows, 0, 0, 0, 1, 0] };
}

function toned(transfer: Transfer, input: FilterInput | undefined): Primitive {
  return { kind: 'transfer', input, R: transfer, G: transfer, B: transfer };
}

export function blur(deviation: number, input?: FilterInput): Primitive {
  return { kind: 'blur', input, deviation: { x: deviation, y: deviation } };
}

export interface Shadow {
  readonly offset: Point;
  readonly deviation: Point;
  readonly colour: Colour;
}

/** The shadow alone. */
export function shadowOf({ offset, deviation, colour }: Shadow, input: FilterInput = 'source'): Primitive {
  const backdrop: Primitive = { kind: 'offset', by: offset, input: { kind: 'blur', input, deviation } };
  return { kind: 'composite', operator: 'in', input: { kind: 'flood', colour }, backdrop };
}

export function dropShadow(shadow: Shadow, input: FilterInput = 'source'): Primitive {
  return { kind: 'merge', inputs: [shadowOf(shadow, input), input] };
}

export function saturate(amount: number, input?: FilterInput): Primitive {
  return mixed(between(GREY, UNCHANGED, amount), input);
}

export function grayscale(amount: number, input?: FilterInput): Primitive {
  return saturate(1 - Math.min(amount, 1), input);
}

export function sepia(amount: number, input?: FilterInput): Primitive {
  return mixed(between(UNCHANGED, SEPIA, Math.min(amount, 1)), input);
}

export function hueRotate(degrees: number, input?: FilterInput): Primitive {
  const radians = (degrees * Math.PI) / 180;
  const mixing = between(GREY, UNCHANGED, Math.cos(radians));
  return mixed(
    mixing.map((value, i) => value + Math.sin(radians) * QUARTER_TURN[i]),
    input,
  );
}

export function brightness(amount: number, input?: FilterInput): Primitive {
  return toned((value) => amount * value, input);
}

export function contrast(amount: number, input?: FilterInput): Primitive {
  return toned((value) => 0.5 + amount * (value - 0.5), input);
}

export function invert(amount: number, input?: FilterInput): Primitive {
  return toned((value) => value + Math.min(amount, 1) * (1 - 2 * value), input);
}

export function opacity(amount: number, input?: FilterInput): Primitive {
  return { kind: 'transfer', input, A: (value) => Math.min(amount, 1) * value };
}
