// What every filter primitive's element has in common: its inputs, subregion, units and colour space.
import type { Point } from '../../scene/affine.js';
import { type Rect, union } from '../../scene/bounds.js';
import type { ColourSpace, FilterInput, Point3 } from '../../scene/filters/primitives.js';
import type { Instance } from '../convert/instance.js';
import { coordinate, type Units } from '../convert/units.js';
import type { SvgElement } from '../document/element.js';
import { type Axis, parseLength } from '../values/lengths.js';
import { parseNumber, parseNumbers } from '../values/scanner.js';
import type { Result, Results } from './results.js';

/** Reads an attribute as a number, or gives the default where it is missing or invalid. */
export function numberOf({ attributes }: SvgElement, name: string, fallback: number): number {
  return parseNumber(attributes.get(name)) ?? fallback;
}

export class PrimitiveReader {
  private readonly read: Result[] = [];
  private styled: Instance | undefined;

  /** `box` is what the primitive's lengths are fractions of. */
  constructor(
    private readonly parent: Instance,
    readonly element: SvgElement,
    private readonly results: Results,
    private readonly units: Units,
    private readonly box: Rect,
  ) {}

  /** Styles are dear, and few primitives read theirs. */
  get instance(): Instance {
    return (this.styled ??= this.parent.definition(this.element));
  }

  get space(): ColourSpace {
    const { attributes, matched } = this.element;
    const { style } =
      (matched ?? attributes.get('style') ?? attributes.get('color-interpolation-filters'))
        ? this.instance
        : this.parent;
    return style.colorInterpolationFilters === 'linearRGB' ? 'linearRGB' : 'sRGB';
  }

  /** By default, that of the inputs which have been read; or the filter's region if one of them is a standard input. */
  get subregion(): Rect {
    const { box, results } = this;
    const subregions = this.element.name === 'feTile' ? [] : this.read.map(({ subregion }) => subregion);
    const fallback =
      (subregions.includes(undefined) ? undefined : subregions.reduce(union, undefined)) ?? results.region;
    return {
      x: this.side('x', 'x', box.x, box.width) ?? fallback.x,
      y: this.side('y', 'y', box.y, box.height) ?? fallback.y,
      width: this.side('width', 'x', 0, box.width) ?? fallback.width,
      height: this.side('height', 'y', 0, box.height) ?? fallback.height,
    };
  }

  /** The subregion of the first input that was read. */
  get inputSubregion(): Rect {
    return this.read.at(0)?.subregion ?? this.results.region;
  }

  /** `kernelUnitLength`, in user units. */
  get spacing(): Point | undefined {
    const length = this.pair('kernelUnitLength', 0);
    return length.x > 0 && length.y > 0 ? this.scaled(length) : undefined;
  }

  input(attribute = 'in', element = this.element): FilterInput {
    const result = this.results.find(element.attributes.get(attribute));
    this.read.push(result);
    return result.input;
  }

  number(name: string, fallback: number): number {
    return numberOf(this.element, name, fallback);
  }

  /** One of `words`, of which the first is the default. */
  keyword<const Word extends string>(name: string, ...words: Word[]): Word {
    const text = this.element.attributes.get(name)?.trim();
    return words.find((word) => word === text) ?? words[0];
  }

  /** One number for both axes, or one for each. */
  pair(name: string, fallback: number): Point {
    const numbers = parseNumbers(this.element.attributes.get(name));
    const [x, y = x] = numbers.length === 1 || numbers.length === 2 ? numbers : [fallback];
    return { x, y };
  }

  /** From the primitive's units to user units. */
  scaled({ x, y }: Point): Point {
    return { x: x * this.box.width, y: y * this.box.height };
  }

  /** The position that three attributes of a light give, in user units. */
  position(light: SvgElement, ...names: [string, string, string]): Point3 {
    const { box } = this;
    const [x, y, z] = names.map((name) => numberOf(light, name, 0));
    const depth = Math.hypot(box.width, box.height) / Math.SQRT2;
    return { x: box.x + x * box.width, y: box.y + y * box.height, z: z * depth };
  }

  private side(name: string, axis: Axis, origin: number, unit: number): number | undefined {
    const text = this.element.attributes.get(name);
    const length = text === undefined ? undefined : parseLength(text, this.instance.style);
    return length && origin + unit * coordinate(this.instance, length, axis, this.units);
  }
}
