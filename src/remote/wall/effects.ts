// What each call of a wall's journal changes, so that those whose changes were all overwritten can be dropped.
// A place is a name for something that calls write: a parameter, a matrix, the pixels. A call that is not described
// here is taken to read every place and is always kept, which is never wrong.

import { covers } from '../../driver/rects.js';
import type { Rect } from '../../driver/renderer.js';
import { VG } from '../../vg-api/constants.js';
import type { DecodedCall } from '../wire/decode.js';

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
}

const NONE: readonly string[] = [];
const UNKNOWN: Effect = {};
const NO_EFFECT: Effect = { writes: NONE };
const DRAWING: Effect = { writes: [PIXELS] };

/** As much of a context's state as decides which places its calls mean. */
class ContextModel {
  matrixMode: number = VG.MATRIX_PATH_USER_TO_SURFACE;
  scissors = false;
  drawsOnWall = true;

  constructor(readonly name: number) {}

  parameter(token: number): string {
    return `${this.name} parameter ${token}`;
  }
}

function overwriting(writes: string[], subject?: number): Effect {
  return { writes, overwrites: true, reads: NONE, subject };
}

/** Is shown every call in order. They have all succeeded. */
export class EffectFinder {
  private context = new ContextModel(0);
  private readonly contexts = new Map([[0, this.context]]);

  constructor(private readonly wall: Rect) {}

  effectOf(call: DecodedCall): Effect {
    const { fn, proposed } = call;
    const args = call.args as number[];
    // A child image shares its parent's pixels, so what is done to it matters after it is gone.
    if (fn.creates) return fn.name === 'vgChildImage' ? UNKNOWN : { reads: NONE, subject: proposed };
    if (fn.destroys) return { reads: NONE, subject: args[0] };
    return this.onContext(call, args) ?? this.onWall(fn.name, args) ?? onObject(fn.name, args) ?? UNKNOWN;
  }

  private onContext(call: DecodedCall, [first, second]: number[]): Effect | undefined {
    const { context } = this;
    const { name } = call.fn;
    switch (name) {
      case 'vgFlush':
      case 'vgFinish':
        return NO_EFFECT;
      case 'vgSetf':
      case 'vgSeti':
      case 'vgSetfv':
      case 'vgSetiv':
        if (first === VG.MATRIX_MODE) context.matrixMode = scalarOf(call);
        if (first === VG.SCISSORING) context.scissors = scalarOf(call) !== 0;
        return overwriting([context.parameter(first)]);
      case 'vgSetPaint': {
        const modes = [VG.FILL_PATH, VG.STROKE_PATH].filter((mode) => second & mode);
        return overwriting(modes.map((mode) => `${context.name} paint ${mode}`));
      }
      case 'vgLoadIdentity':
      case 'vgLoadMatrix':
      case 'vgMultMatrix':
      case 'vgTranslate':
      case 'vgScale':
      case 'vgShear':
      case 'vgRotate': {
        const writes = [`${context.name} matrix ${context.matrixMode}`];
        return { writes, overwrites: name.startsWith('vgLoad'), reads: [context.parameter(VG.MATRIX_MODE)] };
      }
      case 'vgSetTargetQVG':
        context.drawsOnWall = first === VG.INVALID_HANDLE;
        return { reads: NONE };
      case 'vgSetContextQVG':
        this.context = this.contexts.get(first) ?? new ContextModel(first);
        this.contexts.set(first, this.context);
        return { reads: NONE };
      default:
        return undefined;
    }
  }

  private onWall(name: string, args: number[]): Effect | undefined {
    const { context } = this;
    const coversWall = ([x, y, width, height]: number[]): boolean => covers({ x, y, width, height }, this.wall);
    if (!context.drawsOnWall) return undefined;
    switch (name) {
      case 'vgClear':
        return { ...DRAWING, overwrites: !context.scissors && coversWall(args) };
      case 'vgDrawPath':
      case 'vgDrawImage':
      case 'vgSetPixels':
      case 'vgWritePixels':
        return DRAWING;
      case 'vgDrawGlyph':
      case 'vgDrawGlyphs':
        return { writes: [PIXELS, context.parameter(VG.GLYPH_ORIGIN)] };
      case 'vgMask': {
        const isConstant = args[1] === VG.CLEAR_MASK || args[1] === VG.FILL_MASK;
        return { writes: ['mask'], overwrites: isConstant && coversWall(args.slice(2)) };
      }
      case 'vgRenderToMask':
        return { writes: ['mask'], overwrites: args[2] === VG.SET_MASK && !context.scissors };
      default:
        return undefined;
    }
  }
}

function onObject(name: string, [subject, ...rest]: number[]): Effect | undefined {
  switch (name) {
    case 'vgSetParameterf':
    case 'vgSetParameteri':
    case 'vgSetParameterfv':
    case 'vgSetParameteriv':
      return overwriting([`object ${subject} parameter ${rest[0]}`], subject);
    case 'vgSetColor':
      return overwriting([`object ${subject} parameter ${VG.PAINT_COLOR}`], subject);
    case 'vgPaintPattern':
      return { reads: NONE, subject };
    case 'vgClearPath':
      return overwriting([`path ${subject}`], subject);
    case 'vgAppendPathData':
    case 'vgRemovePathCapabilities':
      return { writes: [`path ${subject}`], reads: NONE, subject };
    case 'vgAppendPath':
    case 'vgTransformPath':
    case 'vgInterpolatePath':
      return { writes: [`path ${subject}`], subject };
    case 'vgModifyPathCoords':
      return { ...overwriting([`path ${subject} segments ${rest[0]} ${rest[1]}`], subject), within: `path ${subject}` };
    case 'vgImageSubData':
      return overwriting([`image ${subject} area ${rest.slice(3).join(' ')}`], subject);
    default:
      return undefined;
  }
}

/** What a `vgSet` call of any of the four kinds gives a scalar, integer parameter. */
function scalarOf({ fn, args }: DecodedCall): number {
  if (!fn.hasPointers) return Math.floor(args[1] as number) || 0;
  const { buffer, byteOffset } = args[2] as Uint8Array<ArrayBuffer>;
  return Math.floor(new (fn.name === 'vgSetiv' ? Int32Array : Float32Array)(buffer, byteOffset, 1)[0]) || 0;
}
