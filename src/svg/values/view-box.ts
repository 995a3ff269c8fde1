// `viewBox` and `preserveAspectRatio`: how one rectangle is fitted into another.
import type { Affine } from '../../scene/affine.js';
import type { Rect } from '../../scene/bounds.js';
import { parseNumbers } from './scanner.js';

const ASPECT_RATIO = /^\s*(?:defer\s+)?(?:(none)|x(Min|Mid|Max)Y(Min|Mid|Max))(?:\s+(meet|slice))?\s*$/;
const SHARE_OF_SLACK: Record<string, number> = { Min: 0, Mid: 0.5, Max: 1 };

/** Undefined if it is invalid. A box without area is valid, and stops its element from being drawn. */
export function parseViewBox(text: string | undefined): Rect | undefined {
  const numbers = parseNumbers(text);
  const [x, y, width, height] = numbers;
  return numbers.length === 4 && width >= 0 && height >= 0 ? { x, y, width, height } : undefined;
}

export function fitViewBox(viewBox: Rect, viewport: Rect, preserveAspectRatio = ''): Affine {
  const [, none, alignX = 'Mid', alignY = 'Mid', fit] = ASPECT_RATIO.exec(preserveAspectRatio) ?? [];
  let scaleX = viewport.width / viewBox.width;
  let scaleY = viewport.height / viewBox.height;
  if (!none) scaleX = scaleY = fit === 'slice' ? Math.max(scaleX, scaleY) : Math.min(scaleX, scaleY);
  const x = viewport.x + (viewport.width - viewBox.width * scaleX) * SHARE_OF_SLACK[alignX];
  const y = viewport.y + (viewport.height - viewBox.height * scaleY) * SHARE_OF_SLACK[alignY];
  return [scaleX, 0, 0, scaleY, x - viewBox.x * scaleX, y - viewBox.y * scaleY];
}
