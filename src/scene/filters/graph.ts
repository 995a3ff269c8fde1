// A filter made of primitives. It works out once what order they run in, and when each result can be let go.
import type { VGImage } from '../../vg-api/handles.js';
import type { Point } from '../affine.js';
import { type Rect, union } from '../bounds.js';
import type { Filter, FilterLayer } from '../filter.js';
import { blackened, evaluate } from './evaluate.js';
import { extentOf, reachOf } from './extents.js';
import { type ColourSpace, type FilterInput, inputsOf, type Primitive } from './primitives.js';
import { wantedSpaces } from './spaces.js';
import { type Picture, Workspace } from './workspace.js';

/** The primitives that `result` depends on, each after its inputs. It does not recurse, as chains can be long. */
function inOrder(result: FilterInput): Primitive[] {
  const order = new Set<Primitive>();
  const entered = new Set<Primitive>();
  const pending = [result];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === 'string') continue;
    if (entered.has(next)) order.add(next);
    else pending.push(next, ...inputsOf(next));
    entered.add(next);
  }
  return [...order];
}

/** With the backdrop itself. */
function stepsAfterBackdrop(steps: readonly Primitive[]): Primitive[] {
  const found = new Set<Primitive>();
  for (const step of steps) {
    const follows = inputsOf(step).some((input) => typeof input !== 'string' && found.has(input));
    if (step.kind === 'backdrop' || follows) found.add(step);
  }
  return [...found];
}

export class FilterGraph implements Filter {
  readonly reach: Point;
  readonly readsBackdrop: boolean;
  readonly spreadsBackdrop: boolean;
  private readonly steps: readonly Primitive[];
  private readonly spaces: ReadonlyMap<FilterInput, ColourSpace>;
  private readonly readers = new Map<FilterInput, number>();

  /** The filter sees and paints only `bounds`. Without them, it takes as much room as its primitives spread over. */
  constructor(
    private readonly result: FilterInput,
    private readonly bounds?: Rect,
  ) {
    this.steps = inOrder(result);
    const ofBackdrop = stepsAfterBackdrop(this.steps);
    this.readsBackdrop = ofBackdrop.length > 0;
    this.spreadsBackdrop = ofBackdrop.map(reachOf).some(({ x, y }) => x + y > 0);
    this.spaces = wantedSpaces(this.steps, result);
    this.readers.set(result, 1);
    for (const step of this.steps) {
      for (const input of inputsOf(step)) this.readers.set(input, (this.readers.get(input) ?? 0) + 1);
    }
    // No path through the graph is longer than all of its steps together.
    this.reach = this.steps.map(reachOf).reduce((sum, { x, y }) => ({ x: sum.x + x, y: sum.y + y }), { x: 0, y: 0 });
  }

  region(content: Rect | undefined): Rect | undefined {
    if (this.bounds) return this.bounds;
    const extents = new Map<FilterInput, Rect | undefined>();
    const spanned = (inputs: Iterable<FilterInput>): Rect | undefined =>
      [...inputs].map((input) => (typeof input === 'string' ? content : extents.get(input))).reduce(union, undefined);
    for (const step of this.steps) extents.set(step, extentOf(step, spanned(inputsOf(step)), content));
    return spanned(this.readers.keys());
  }

  apply(layer: FilterLayer): VGImage {
    const { spaces, readers } = this;
    const workspace = new Workspace(layer);
    const source: Picture = { image: layer.source, space: 'sRGB', readers: readers.get('source') ?? 0 };
    const pictures = new Map<FilterInput, Picture>([['source', source]]);
    const keep = (input: FilterInput, picture: Picture): void => {
      pictures.set(input, { image: picture.image, space: picture.space, readers: readers.get(input) ?? 0 });
    };
    const pictureOf = (input: FilterInput): Picture => pictures.get(input) ?? source;

    if (readers.has('sourceAlpha')) keep('sourceAlpha', blackened(workspace, source, spaces.get('sourceAlpha')));
    for (const step of this.steps) {
      const inputs = inputsOf(step).map(pictureOf);
      const picture = evaluate(workspace, step, inputs, spaces.get(step));
      if (step.region) workspace.crop(picture, step.region);
      for (const input of inputs) if (--input.readers === 0 && input.image !== picture.image) workspace.recycle(input);
      keep(step, picture);
    }
    return workspace.writable(pictureOf(this.result), 'sRGB').image;
  }
}
