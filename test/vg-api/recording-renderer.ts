// A renderer that draws nothing and writes down what it is asked, so that the API can be tested by itself.

import { expect } from 'vitest';
import type { DrawState } from '../../src/driver/draw-state.js';
import type { Paint } from '../../src/driver/shading/paint.js';
import type { Path } from '../../src/driver/shapes/path.js';
import type { HostPixels, Rect, Renderer, Surface, SurfaceShape } from '../../src/driver/renderer.js';
import { VG } from '../../src/vg-api/constants.js';
import { Context } from '../../src/vg-api/context.js';
import { VGError } from '../../src/vg-api/errors.js';
import type { VGPath } from '../../src/vg-api/handles.js';
import { PathObject } from '../../src/vg-api/objects/path.js';
import { openContext } from '../../src/vg-api/open-context.js';
import type { ContextOptions } from '../../src/vg-api/options.js';
import { contentsOf as storedContents } from '../geometry/shapes.js';

export class RecordingRenderer implements Renderer {
  calls: string[] = [];
  state!: DrawState;
  path!: Path;
  area!: Rect;
  pixels!: HostPixels;
  forgottenPaints: Paint[] = [];
  /** Thrown by the next call. */
  failure: Error | undefined;

  private record(call: string) {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
    this.calls.push(call);
  }

  createSurface(shape: SurfaceShape) {
    this.record('createSurface');
    return shape;
  }
  destroySurface() {
    this.record('destroySurface');
  }
  clear(state: DrawState, area: Rect) {
    this.record('clear');
    Object.assign(this, { state, area });
  }
  fillPath(state: DrawState, path: Path) {
    this.record('fillPath');
    Object.assign(this, { state, path });
  }
  strokePath(state: DrawState, path: Path) {
    this.record('strokePath');
    Object.assign(this, { state, path });
  }
  readPixels(_surface: Surface, area: Rect, pixels: HostPixels) {
    this.record('readPixels');
    Object.assign(this, { area, pixels });
  }
  forgetPath() {
    this.record('forgetPath');
  }
  forgetPaint(paint: Paint) {
    this.forgottenPaints.push(paint);
  }
  flush() {
    this.record('flush');
  }
  finish() {
    this.record('finish');
  }
  statistics() {
    return { workItemsPerCore: [] };
  }
  close() {
    this.record('close');
  }
}

/** A context over a recording renderer. `draw` is the state that the renderer sees. */
export function recordedContext(options: Partial<ContextOptions> = {}) {
  const renderer = new RecordingRenderer();
  const vg = openContext({ width: 8, height: 4, ...options }, () => renderer);
  vg.clear(0, 0, 1, 1);
  renderer.calls = [];
  return { vg, renderer, draw: renderer.state };
}

export function newPath(vg: Context, datatype = VG.PATH_DATATYPE_F) {
  return vg.createPath(VG.PATH_FORMAT_STANDARD, datatype, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
}

export function expectError(code: number, argument: string | undefined, call: () => unknown) {
  expect(call).toThrow(VGError);
  expect(call).toThrow(expect.objectContaining({ code, argument }));
}

/** The segments and coordinates that a path stores. */
export function contentsOf(vg: Context, path: VGPath) {
  const { segments, coords } = storedContents(Context.stateOf(vg).objects.get(PathObject, path, 'path').data);
  return [segments, coords];
}
