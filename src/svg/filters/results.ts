// What a primitive's `in` can name: the results before it, and SVG's standard inputs.
import type { Rect } from '../../scene/bounds.js';
import { brightness } from '../../scene/filters/effects.js';
import type { FilterInput, Primitive } from '../../scene/filters/primitives.js';
import { Geometry } from '../../scene/geometry.js';
import { Shape } from '../../scene/nodes/shape.js';
import { type Fill, TRANSPARENT } from '../../scene/paint.js';
import type { Instance } from '../convert/instance.js';
import { fillOf, strokeOf } from '../convert/paints.js';
import { backgroundOf } from './background.js';

export const TRANSPARENCY: Primitive = { kind: 'flood', colour: TRANSPARENT };

export interface Result {
  readonly input: FilterInput;
  /** Undefined for SVG's standard inputs. */
  readonly subregion?: Rect;
}

export class Results {
  last: Result = { input: 'source' };
  private readonly named = new Map<string, Result>();

  constructor(
    private readonly filtered: Instance,
    private readonly bounds: () => Rect | undefined,
    readonly region: Rect,
  ) {}

  add(name: string | undefined, input: FilterInput, subregion: Rect): void {
    this.last = { input, subregion };
    if (name) this.named.set(name.trim(), this.last);
  }

  /** A missing or unknown name stands for the last result. */
  find(name = ''): Result {
    const input = this.standardInput(name.trim());
    return input ? { input } : (this.named.get(name.trim()) ?? this.last);
  }

  private standardInput(name: string): FilterInput | undefined {
    switch (name) {
      case 'SourceGraphic':
        return 'source';
      case 'SourceAlpha':
        return 'sourceAlpha';
      case 'BackgroundImage':
        return backgroundOf(this.filtered) ?? TRANSPARENCY;
      case 'BackgroundAlpha':
        return brightness(0, backgroundOf(this.filtered) ?? TRANSPARENCY);
      case 'FillPaint':
        return this.painted(fillOf(this.filtered, this.bounds));
      case 'StrokePaint':
        return this.painted(strokeOf(this.filtered, this.bounds));
      default:
        return undefined;
    }
  }

  private painted(ink: Fill | undefined): Primitive {
    const { x, y, width, height } = this.region;
    if (ink === undefined) return TRANSPARENCY;
    return { kind: 'node', node: new Shape(Geometry.rect(x, y, width, height), { fill: { paint: ink.paint } }) };
  }
}
