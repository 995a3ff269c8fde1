// Transform lists, in the attribute's syntax or in CSS's, and `transform-origin`.
import { type Affine, compose, IDENTITY, multiply, rotation, scaling, translation } from '../../scene/affine.js';
import type { Size } from '../../scene/bounds.js';
import { argumentsOf, splitCall, wordsOf } from './calls.js';
import {
  inUserUnits,
  type Length,
  parseLength,
  percentage,
  resolveLength,
  scanAngle,
  scanLength,
  type UnitContext,
} from './lengths.js';
import { hasMath } from './math.js';
import { Scanner } from './scanner.js';

const FUNCTION = /[\s,]*([a-z\d]+)\s*\(([^()]*)\)\s*/iy;

const IN_DEPTH = /(?:rotate[xy]|translate(?:z|3d))\(/gi;

const cosine = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);
const tangent = (degrees: number): number => Math.tan((degrees * Math.PI) / 180);

interface TransformFunction {
  /** A letter for each argument: a number, an angle, or a length along x or y. */
  readonly kinds: string;
  readonly counts: readonly number[];
  /** Whether it turns the plane out of the picture. Flattening that is exact only if nothing else acts in depth. */
  readonly tilts?: boolean;
  make(values: number[]): Affine;
}

const FUNCTIONS = new Map<string, TransformFunction>(
  Object.entries({
    matrix: { kinds: 'nnnnnn', counts: [6], make: ([a, b, c, d, e, f]) => [a, b, c, d, e, f] },
    translate: { kinds: 'xy', counts: [1, 2], make: ([x, y = 0]) => translation(x, y) },
    translate3d: { kinds: 'xyx', counts: [3], make: ([x, y]) => translation(x, y) },
    translatex: { kinds: 'x', counts: [1], make: ([x]) => translation(x, 0) },
    translatey: { kinds: 'y', counts: [1], make: ([y]) => translation(0, y) },
    translatez: { kinds: 'x', counts: [1], make: () => IDENTITY },
    scale: { kinds: 'nn', counts: [1, 2], make: ([x, y]) => scaling(x, y) },
    scale3d: { kinds: 'nnn', counts: [3], make: ([x, y]) => scaling(x, y) },
    scalez: { kinds: 'n', counts: [1], make: () => IDENTITY },
    scalex: { kinds: 'n', counts: [1], make: ([x]) => scaling(x, 1) },
    scaley: { kinds: 'n', counts: [1], make: ([y]) => scaling(1, y) },
    rotate: {
      kinds: 'axy',
      counts: [1, 3],
      make: ([angle, x = 0, y = 0]) => compose(translation(x, y), rotation(angle), translation(-x, -y)),
    },
    rotatex: { kinds: 'a', counts: [1], tilts: true, make: ([angle]) => scaling(1, cosine(angle)) },
    rotatey: { kinds: 'a', counts: [1], tilts: true, make: ([angle]) => scaling(cosine(angle), 1) },
    rotatez: { kinds: 'a', counts: [1], make: ([angle]) => rotation(angle) },
    skew: { kinds: 'aa', counts: [1, 2], make: ([x, y = 0]) => [1, tangent(y), tangent(x), 1, 0, 0] },
    skewx: { kinds: 'a', counts: [1], make: ([angle]) => [1, 0, tangent(angle), 1, 0, 0] },
    skewy: { kinds: 'a', counts: [1], make: ([angle]) => [1, tangent(angle), 0, 1, 0, 0] },
  } satisfies Record<string, TransformFunction>),
);

/** Undefined if any part is invalid. Percentages are of `box`. */
export function parseTransform(text: string | undefined, context: UnitContext, box: Size): Affine | undefined {
  if (text === undefined) return undefined;
  let transform = IDENTITY;
  for (FUNCTION.lastIndex = 0; FUNCTION.lastIndex < text.length;) {
    const match = FUNCTION.exec(text);
    const known = match && FUNCTIONS.get(match[1].toLowerCase());
    if (!known) return hasMath(text) ? parseTransform(withArgumentsDone(text, context, box), context, box) : undefined;
    if (known.tilts && text.match(IN_DEPTH)?.length !== 1) return undefined;
    const values: number[] = [];
    for (const scanner = new Scanner(match[2]); !scanner.done;) {
      const value = scanArgument(scanner, known.kinds[values.length], context, box);
      if (value === undefined) return undefined;
      values.push(value);
    }
    if (!known.counts.includes(values.length)) return undefined;
    transform = multiply(transform, known.make(values));
  }
  return transform;
}

/** Undefined if any math is left. */
function withArgumentsDone(text: string, context: UnitContext, { width, height }: Size): string | undefined {
  const calls = argumentsOf(text).map((written) => {
    const { name = '', argument = '' } = splitCall(written) ?? {};
    const wholeOf = (kind?: string): number => (kind === 'x' ? width : kind === 'y' ? height : 1);
    const kinds = FUNCTIONS.get(name)?.kinds;
    return `${name}(${argumentsOf(argument)
      .map((value, i) => inUserUnits(value, context, wholeOf(kinds?.[i])))
      .join()})`;
  });
  const done = calls.join(' ');
  return hasMath(done) ? undefined : done;
}

function scanArgument(scanner: Scanner, kind: string, context: UnitContext, box: Size): number | undefined {
  if (kind === 'a') return scanAngle(scanner);
  const length = scanLength(scanner, context);
  if (kind === 'x' || kind === 'y') return length && resolveLength(length, kind, box);
  return length && (length.percent ? length.value / 100 : length.value);
}

export type Origin = readonly [x: Length, y: Length];

const ORIGIN_KEYWORDS = new Map(Object.entries({ left: 0, top: 0, center: 50, right: 100, bottom: 100 }));

export function parseOrigin(text: string, context: UnitContext): Origin | undefined {
  const [first = '', second = 'center', ...depth] = wordsOf(text.toLowerCase());
  if (depth.length > 1) return undefined;
  const swapped = /^(top|bottom)$/.test(first) || /^(left|right)$/.test(second);
  const [x, y] = (swapped ? [second, first] : [first, second]).map((word) => {
    const keyword = ORIGIN_KEYWORDS.get(word);
    return keyword === undefined ? parseLength(word, context) : percentage(keyword);
  });
  return x && y && [x, y];
}
