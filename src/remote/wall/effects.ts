// What each call of a wall's journal changes, so that those whose changes were all overwritten can be dropped.
// A place is a name for something that calls write: a parameter, a matrix, the pixels. A call that is not described
// here is taken to read every place and is always kept, which is never wrong.

import { covers } from '../../driver/rects.js';
import type { Rect } from '../../driver/renderer.js';
import { VG } from '../../vg-api/constants.js';
import type { CallReader } from '../wire/decode.js';
import { WIRE_FUNCTIONS, wireFunction } from '../wire/functions.js';

/** No call in a journal reads the wall's pixels: the client has gathered them, and sent them as data. */
export const PIXELS = 'pixels';

export interface Effect {
  /** All the places that it changes. Undefined if they are not known. */
  readonly writes?: readonly string[];
  /** A place that its `writes` are part of. */
  readonly within?: string;
  /** Whether it leaves nothing of what its `writes` held. */
  readonly overwrites?: boolean;
  /** Undefined if it may read any place. */
  readonly reads?: readonly string[];
  /** The object that it makes, changes or destroys, if it does nothing else. */
  readonly subject?: number;
  readonly destroys?: boolean;
}

const NONE: readonly string[] = [];
const UNKNOWN: Effect = {};
const NO_EFFECT: Effect = { writes: NONE };
const SWITCHING: Effect = { reads: NONE };
const DRAWING: Effect = { writes: [PIXELS] };
const REPLACING_PIXELS: Effect = { writes: [PIXELS], overwrites: true };

function overwriting(writes: string[], subject?: number): Effect {
  return { writes, overwrites: true, reads: NONE, subject };
}

function remembered(make: (key: number) => Effect): (key: number) => Effect {
  const made = new Map<number, Effect>();
  return (key) => made.get(key) ?? (made.set(key, make(key)).get(key) as Effect);
}

/** As much of a context's state as decides which places its calls mean. The effects of every frame are made once. */
class ContextModel {
  matrixMode: number = VG.MATRIX_PATH_USER_TO_SURFACE;
  scissors = false;
  drawsOnWall = true;
  readonly setting = remembered((token) => overwriting([this.parameter(token)]));
  readonly settingPaints = remembered((modes) =>
    overwriting(
      [VG.FILL_PATH, VG.STROKE_PATH].filter((mode) => modes & mode).map((mode) => `${this.name} paint ${mode}`),
    ),
  );
  readonly multiplying = remembered((mode) => ({
    writes: [`${this.name} matrix ${mode}`],
    reads: [this.parameter(VG.MATRIX_MODE)],
  }));
  readonly loading = remembered((mode) => ({ ...this.multiplying(mode), overwrites: true }));
  readonly drawingGlyphs: Effect;

  constructor(private readonly name: number) {
    this.drawingGlyphs = { writes: [PIXELS, this.parameter(VG.GLYPH_ORIGIN)] };
  }

  private parameter(token: number): string {
    return `${this.name} parameter ${token}`;
  }
}

/** Is shown every call in order. They have all succeeded. */
export class EffectFinder {
  context = new ContextModel(0);
  private readonly contexts = new Map([[0, this.context]]);

  constructor(private readonly wall: Rect) {}

  effectOf(call: CallReader): Effect {
    return RULES[call.fn.index](call, this);
  }

  switchTo(name: number): void {
    this.context = this.contexts.get(name) ?? new ContextModel(name);
    this.contexts.set(name, this.context);
  }

  /** Of the rectangle whose x is argument `first`. */
  coversWall(call: CallReader, first: number): boolean {
    const [x, y, width, height] = [0, 1, 2, 3].map((i) => call.int(first + i));
    return covers({ x, y, width, height }, this.wall);
  }
}

type Rule = (call: CallReader, finder: EffectFinder) => Effect;

/** By the index of each function. */
const RULES = WIRE_FUNCTIONS.map(({ creates, destroys }): Rule => {
  if (creates) return ({ proposed }) => ({ reads: NONE, subject: proposed });
  return destroys ? (call) => ({ reads: NONE, subject: call.int(0), destroys }) : () => UNKNOWN;
});

function describe(names: string, rule: Rule): void {
  for (const name of names.split(' ')) RULES[wireFunction(name).index] = rule;
}

function describeOnWall(names: string, rule: Rule): void {
  describe(names, (call, finder) => (finder.context.drawsOnWall ? rule(call, finder) : UNKNOWN));
}

function describeOnObject(names: string, rule: (subject: number, call: CallReader) => Effect): void {
  describe(names, (call) => rule(call.int(0), call));
}

// A child image shares its parent's pixels, so what is done to it matters after it is gone.
describe('vgChildImage', () => UNKNOWN);
describe('vgFlush vgFinish', () => NO_EFFECT);
describe('vgSetf vgSeti vgSetfv vgSetiv', (call, { context }) => {
  const token = call.int(0);
  if (token === VG.MATRIX_MODE) context.matrixMode = scalarOf(call);
  if (token === VG.SCISSORING) context.scissors = scalarOf(call) !== 0;
  return context.setting(token);
});
describe('vgSetPaint', (call, { context }) => context.settingPaints(call.int(1)));
describe('vgLoadIdentity vgLoadMatrix', (_, { context }) => context.loading(context.matrixMode));
describe('vgMultMatrix vgTranslate vgScale vgShear vgRotate', (_, { context }) =>
  context.multiplying(context.matrixMode));
describe('vgSetTargetQVG vgSetTargetRegionQVG', (call, { context }) => {
  context.drawsOnWall = call.int(0) === VG.INVALID_HANDLE;
  return SWITCHING;
});
describe('vgSetContextQVG', (call, finder) => {
  finder.switchTo(call.int(0));
  return SWITCHING;
});

describeOnWall('vgClear', (call, finder) =>
  !finder.context.scissors && finder.coversWall(call, 0) ? REPLACING_PIXELS : DRAWING,
);
describeOnWall('vgDrawPath vgDrawImage vgSetPixels vgWritePixels', () => DRAWING);
describeOnWall('vgDrawGlyph vgDrawGlyphs', (_, { context }) => context.drawingGlyphs);
describeOnWall('vgMask', (call, finder) => {
  const isConstant = call.int(1) === VG.CLEAR_MASK || call.int(1) === VG.FILL_MASK;
  return { writes: ['mask'], overwrites: isConstant && finder.coversWall(call, 2) };
});
describeOnWall('vgRenderToMask', (call, { context }) => ({
  writes: ['mask'],
  overwrites: call.int(2) === VG.SET_MASK && !context.scissors,
}));

describeOnObject('vgSetParameterf vgSetParameteri vgSetParameterfv vgSetParameteriv', (subject, call) =>
  overwriting([`object ${subject} parameter ${call.int(1)}`], subject),
);
describeOnObject('vgSetColor', (subject) => overwriting([`object ${subject} parameter ${VG.PAINT_COLOR}`], subject));
describeOnObject('vgPaintPattern', (subject) => ({ reads: NONE, subject }));
describeOnObject('vgClearPath', (subject) => overwriting([`path ${subject}`], subject));
describeOnObject('vgAppendPathData vgRemovePathCapabilities', (subject) => ({
  writes: [`path ${subject}`],
  reads: NONE,
  subject,
}));
describeOnObject('vgAppendPath vgTransformPath vgInterpolatePath', (subject) => ({
  writes: [`path ${subject}`],
  subject,
}));
describeOnObject('vgModifyPathCoords', (subject, call) => ({
  ...overwriting([`path ${subject} segments ${call.int(1)} ${call.int(2)}`], subject),
  within: `path ${subject}`,
}));
describeOnObject('vgImageSubData', (subject, { args }) =>
  overwriting([`image ${subject} area ${(args.slice(-4) as number[]).join(' ')}`], subject),
);

/** What a `vgSet` call of any of the four kinds gives a scalar, integer parameter. That is its last word. */
function scalarOf({ fn, ints, floats, end }: CallReader): number {
  return Math.floor((fn.parameters.at(-1)?.type === 'VGint' ? ints : floats)[end - 1]) || 0;
}
