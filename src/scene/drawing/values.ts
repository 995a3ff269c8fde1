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
    // What a filter draws cannot be known, so it never compares equal.
    values.push(node, node.transform, node.visible, node.opacity, node.blendMode, node.mask, node.filter && NaN);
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

export function areEqual(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}
