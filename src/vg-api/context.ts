// The public context: the chapters' OpenVG calls, and the few methods that have no C function.

import { encodePng } from '../codec/png.js';
import type { Rect, RenderStatistics } from '../driver/renderer.js';
import { DeviceFault } from '../gpgpu-sim/errors.js';
import { hostPixels } from './arguments.js';
import { Chapter, closedContext, installChapter } from './chapter.js';
import * as chapters from './chapters/index.js';
import { type Intersection, VG } from './constants.js';
import type { ContextState } from './context-state.js';
import { errorOfCall } from './errors.js';

type Calls = Intersection<InstanceType<(typeof chapters)[keyof typeof chapters]>>;

abstract class AllChapters extends Chapter {}
for (const chapter of Object.values(chapters)) installChapter(AllChapters.prototype, chapter);

/** A registry keeps what it holds until a full collection, even once unregistered. So closing empties this instead. */
interface Unclosed {
  state: ContextState | undefined;
}

const abandoned = new FinalizationRegistry<Unclosed>(({ state }) => {
  try {
    state?.close();
  } catch (thrown) {
    // Nobody can read those pixels, so a fault in drawing them must not end the process.
    if (!(thrown instanceof DeviceFault)) throw thrown;
  }
});

/** An OpenVG context with its drawing surface. Each C function is a method, named without `vg`. */
export class Context extends (AllChapters as unknown as new (state: ContextState) => Calls) {
  private readonly unclosed: Unclosed;

  constructor(state: ContextState) {
    super(state);
    this.unclosed = { state };
    abandoned.register(this, this.unclosed, this.unclosed);
  }

  /** For the parts of the API that are not methods. */
  static stateOf(context: Context): ContextState {
    return context.state;
  }

  /** The width of the whole surface, in pixels. */
  get width(): number {
    return this.state.draw.surface.width;
  }

  /** The height of the whole surface, in pixels. */
  get height(): number {
    return this.state.draw.surface.height;
  }

  /** The part of the surface that this context holds, with y up. */
  get region(): Rect {
    return { ...this.state.draw.surface.region };
  }

  /** The region's pixels as sRGB bytes with straight alpha, top row first. Waits for all drawing. */
  toRgba(): Uint8Array {
    return whileOpen(this.state, 'toRgba', readRgba);
  }

  /** The region's pixels as a PNG file. Waits for all drawing. */
  toPng(): Uint8Array {
    const { width, height } = this.region;
    return encodePng({ width, height, data: whileOpen(this.state, 'toPng', readRgba) });
  }

  /** Ends a frame, as swapping buffers does: a viewer or a wall shows it, and a recording marks it. The pixels stay. */
  present(): void {
    whileOpen(this.state, 'present', ({ renderer }) => renderer.flush());
  }

  /** What the simulated machine has done so far. */
  statistics(): RenderStatistics {
    return whileOpen(this.state, 'statistics', ({ renderer }) => renderer.statistics());
  }

  /** Gives the device memory back now, rather than when the context is collected. Closing twice is harmless. */
  close(): void {
    this.state = this.ownState;
    abandoned.unregister(this.unclosed);
    this.unclosed.state = undefined;
    this.state.close();
  }
}

/** These methods have no result to give after an error, so they throw even where the context records errors. */
function whileOpen<Result>(state: ContextState, call: string, run: (state: ContextState) => Result): Result {
  if (state.closed) throw closedContext(call);
  try {
    return run(state);
  } catch (thrown) {
    throw errorOfCall(call, thrown);
  }
}

function readRgba({ renderer, draw: { surface } }: ContextState): Uint8Array {
  const { region } = surface;
  const data = new Uint8Array(4 * region.width * region.height);
  renderer.readPixels(surface, region, hostPixels(data, -4 * region.width, VG.sABGR_8888, region));
  return data;
}
