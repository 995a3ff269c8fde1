// What a picture is made from. Geometries, paints and the like never change, so equal lists of them mean equal pictures.
import { Bitmap } from '../nodes/bitmap.js';
import { Group } from '../nodes/group.js';
import type { SceneNode } from '../nodes/node.js';
import { Shape } from '../nodes/shape.js';
import { isColour } from '../paint.js';

/** Of a node, and of those that it holds, is clipped or masked by, or is painted with, in view or not. */
export function valuesIn(root: SceneNode): unknown[] {
  const values: unknown[] = [];
  const nodes = new Set([root]);
  const follow = (node: SceneNode | undefined): void => {
    values.push(node);
    if (node) nodes.add(node);
  };
  for (const node of nodes) {
    values.push(node, node.transform, node.visible, node.opacity, node.blendMode, node.mask);
    // What a filter draws cannot be known, so it adds a value that no earlier list has.
    if (node.filter) values.push(Symbol());
    follow(node.clip);
    follow(node.mask?.content);
    if (node instanceof Group) {
      values.push(node.isolated);
      node.children.forEach(follow);
    } else if (node instanceof Bitmap) {
      values.push(node.pixels, node.smooth);
    } else if (node instanceof Shape) {
      values.push(node.geometry, node.fill, node.stroke, node.antialiased);
      for (const paint of [node.fill?.paint, node.stroke?.paint]) {
        if (paint === undefined || isColour(paint)) continue;
        values.push(paint.kind === 'pattern' ? paint : paint.stops);
        if (paint.kind === 'pattern') follow(paint.content);
      }
    }
  }
  return values;
}

interface Revision {
  readonly values: readonly unknown[];
  readonly number: number;
  /** When the values were last compared. */
  frame: number;
}

/** Tells when a picture that is kept, such as a pattern's tile, is out of date. */
export class Revisions {
  private readonly known = new WeakMap<SceneNode, Revision>();

  /** From 1. It goes up in each frame that finds the content changed. */
  of(content: SceneNode, frame: number): number {
    let latest = this.known.get(content);
    if (latest?.frame === frame) return latest.number;
    const values = valuesIn(content);
    if (latest === undefined || !areEqual(values, latest.values)) {
      this.known.set(content, (latest = { values, number: (latest?.number ?? 0) + 1, frame }));
    }
    latest.frame = frame;
    return latest.number;
  }
}

function areEqual(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}
