// `VG`, and the types that keep one enumeration's constants out of another's place.

import { ENUMERATIONS } from './enumerations.js';
import type { Handle } from './handles.js';

type Enumerations = typeof ENUMERATIONS;
export type EnumerationName = keyof Enumerations;
type ValueOf<Name extends EnumerationName> = Enumerations[Name][keyof Enumerations[Name]];

/** Small values recur between enumerations, so each constant also carries the name of its own. */
interface Family<Name> {
  readonly enumeration?: Name;
}

/** One constant of a C enumeration, such as `Enum<'VGCapStyle'>`. */
export type Enum<Name extends EnumerationName> = ValueOf<Name> & Family<Name>;
/** Constants of a C enumeration joined with `|`, such as `Bitfield<'VGPaintMode'>`. */
export type Bitfield<Name extends EnumerationName> = number & Family<Name>;

export type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/** A parameter's name keeps its exact type, which selects the type of its value. Segment commands are plain bytes. */
type ConstantType<Name extends EnumerationName, Value> = Name extends `${string}ParamType`
  ? Value
  : Name extends 'VGPathSegment' | 'VGPathCommand' | 'VGPathAbsRel'
    ? number
    : Enum<Name>;

type Constants = Intersection<
  {
    [Name in EnumerationName]: {
      readonly [Key in keyof Enumerations[Name]]: ConstantType<Name, Enumerations[Name][Key]>;
    };
  }[EnumerationName]
>;

/** What the C header defines outside any enumeration. */
export const MACROS = {
  INVALID_HANDLE: 0 as Handle<never>,
  PATH_FORMAT_STANDARD: 0,
  MAXSHORT: 0x7fff,
  MAXINT: 0x7fffffff,
} as const;

const entries = [MACROS, ...Object.values(ENUMERATIONS)].flatMap((group) => Object.entries<number>(group));

/** Every OpenVG constant, under its C name without `VG_`. */
export const VG = Object.freeze(Object.fromEntries(entries)) as unknown as Constants & typeof MACROS;

export function valuesOf(name: EnumerationName): number[] {
  return Object.values<number>(ENUMERATIONS[name]);
}

/** The constant's name for a message, or the bare value if the enumeration has no such constant. */
export function nameOf(name: EnumerationName, value: number): string {
  return Object.entries<number>(ENUMERATIONS[name]).find((entry) => entry[1] === value)?.[0] ?? String(value);
}
