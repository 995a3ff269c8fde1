// Keyframe animation: values that are given at some times, and interpolated between them.
import { multiply, type Point, rotation } from './affine.js';
import type { SceneNode } from './nodes/node.js';

/** Takes the share of the time between two keyframes that has passed to the share of the way between their values. */
export type Easing = (progress: number) => number;

interface Timed {
  readonly time: number;
  /** How the value travels from this keyframe to the next. The default is at a steady speed. */
  readonly easing?: Easing;
}

export interface Keyframe<Value> extends Timed {
  readonly value: Value;
}

/** Each of these is interpolated between the keyframes that give it. */
export interface Pose extends Timed {
  readonly x?: number;
  readonly y?: number;
  /** In degrees, clockwise. */
  readonly angle?: number;
  readonly scale?: number;
  readonly opacity?: number;
}

/** Enough halvings to pin a time to a millionth. */
const BISECTIONS = 20;

/** CSS's `cubic-bezier()`. */
export function cubicBezier(x1: number, y1: number, x2: number, y2: number): Easing {
  const along = (first: number, second: number, t: number): number =>
    3 * (1 - t) * t * ((1 - t) * first + t * second) + t ** 3;
  return (progress) => {
    let t = 0;
    for (let i = 1; i <= BISECTIONS; i++) if (along(x1, x2, t + 2 ** -i) <= progress) t += 2 ** -i;
    return along(y1, y2, t);
  };
}

export const EASINGS = {
  easeIn: cubicBezier(0.42, 0, 1, 1),
  easeOut: cubicBezier(0, 0, 0.58, 1),
  easeInOut: cubicBezier(0.42, 0, 0.58, 1),
  /** Keeps a keyframe's value until the next. */
  hold: () => 0,
} satisfies Record<string, Easing>;

/** Before the first keyframe and after the last, their values hold. */
function valueAt(keyframes: readonly Keyframe<number>[], time: number): number {
  let next = 0;
  while (next < keyframes.length && keyframes[next].time <= time) next++;
  if (next === 0 || next === keyframes.length) return keyframes[Math.max(0, next - 1)].value;
  const from = keyframes[next - 1];
  const to = keyframes[next];
  const progress = (time - from.time) / (to.time - from.time);
  return from.value + (to.value - from.value) * (from.easing?.(progress) ?? progress);
}

/** Times are in any unit that the caller likes. */
export class Animation {
  private readonly tracks: ((time: number) => void)[] = [];
  private end = 0;

  /** One that loops starts again at the time of its last keyframe. */
  constructor(private readonly options: { readonly loop?: boolean } = {}) {}

  get duration(): number {
    return this.end;
  }

  /** Animates any number, such as the camera's zoom. */
  number(keyframes: readonly Keyframe<number>[], apply: (value: number) => void): this {
    return this.addTrack(keyframes, (time) => apply(valueAt(keyframes, time)));
  }

  /** Animates a list of numbers, such as a colour. */
  list<List extends readonly number[]>(keyframes: readonly Keyframe<List>[], apply: (value: List) => void): this {
    const channels =
      keyframes.at(0)?.value.map((_, i) => keyframes.map((frame) => ({ ...frame, value: frame.value[i] }))) ?? [];
    return this.addTrack(keyframes, (time) =>
      apply(channels.map((channel) => valueAt(channel, time)) as readonly number[] as List),
    );
  }

  /** Scales and turns a node about `pivot`, and moves it, all in its own coordinates and on top of its present transform. */
  pose(node: SceneNode, poses: readonly Pose[], pivot: Point = { x: 0, y: 0 }): this {
    const channel = (name: Exclude<keyof Pose, keyof Timed>, resting: number): Keyframe<number>[] => {
      const given = poses.flatMap(({ time, easing, [name]: value }) =>
        value === undefined ? [] : { time, easing, value },
      );
      return given.length > 0 ? given : [{ time: 0, value: resting }];
    };
    const [xs, ys, angles, scales] = [channel('x', 0), channel('y', 0), channel('angle', 0), channel('scale', 1)];
    const resting = node.transform;
    const move = (time: number): void => {
      const turn = rotation(valueAt(angles, time));
      const scale = valueAt(scales, time);
      const cos = scale * turn[0];
      const sin = scale * turn[1];
      const x = valueAt(xs, time) + pivot.x - (cos * pivot.x - sin * pivot.y);
      const y = valueAt(ys, time) + pivot.y - (sin * pivot.x + cos * pivot.y);
      node.transform = multiply(resting, [cos, sin, -sin, cos, x, y]);
    };
    const moves = poses.some(({ x, y, angle, scale }) => (x ?? y ?? angle ?? scale) !== undefined);
    const opacities = poses.some(({ opacity }) => opacity !== undefined) ? channel('opacity', 1) : undefined;
    return this.addTrack(poses, (time) => {
      if (moves) move(time);
      if (opacities) node.opacity = valueAt(opacities, time);
    });
  }

  /** Gives everything that is animated its value at a time. */
  seek(time: number): void {
    const { end } = this;
    const local = this.options.loop && end > 0 ? time - Math.floor(time / end) * end : time;
    for (const track of this.tracks) track(local);
  }

  private addTrack(keyframes: readonly Timed[], track: (time: number) => void): this {
    const inOrder = keyframes.every(
      ({ time }, i) => Number.isFinite(time) && (i === 0 || time >= keyframes[i - 1].time),
    );
    if (keyframes.length === 0 || !inOrder) throw new RangeError('keyframes must be one or more, in order of time');
    this.end = Math.max(this.end, keyframes[keyframes.length - 1].time);
    this.tracks.push(track);
    return this;
  }
}
