// An element's `fill` and `stroke`, with their paint servers resolved.
import { type Affine, IDENTITY, invert, multiply } from '../../scene/affine.js';
import type { Rect } from '../../scene/bounds.js';
import type { Geometry } from '../../scene/geometry.js';
import { type Fill, isColour, type Paint, type Stroke } from '../../scene/paint.js';
import { periodOf } from '../../scene/stroke-style.js';
import { VG } from '../../vg-api/constants.js';
import { MAX_DASH_COUNT } from '../../vg-api/parameters/limits.js';
import type { PaintValue } from '../values/paints.js';
import { convertGradient } from './gradients.js';
import type { Instance } from './instance.js';
import { convertPattern } from './patterns.js';

type Bounds = () => Rect | undefined;

const UNDRAWABLE_SERVERS = /^(meshgradient|meshGradient|mesh|hatch|solidcolor|solidColor)$/;

export function fillOf(instance: Instance, bounds: Bounds): Fill | undefined {
  const { style } = instance;
  const paint = resolvePaint(instance, style.fill, bounds);
  return paint && { paint, opacity: style.fillOpacity, rule: style.fillRule };
}

export function strokeOf(instance: Instance, bounds: Bounds): Stroke | undefined {
  const { style } = instance;
  if (style.stroke === 'none') return undefined;
  const width = instance.resolve(style.strokeWidth, 'diagonal');
  const paint = width > 0 ? resolvePaint(instance, style.stroke, bounds) : undefined;
  if (paint === undefined) return undefined;
  const dashes = style.strokeDasharray.map((length) => instance.resolve(length, 'diagonal'));
  if (periodOf(dashes).length > MAX_DASH_COUNT)
    instance.drop(`a dash pattern can have ${MAX_DASH_COUNT} lengths at most`);
  return {
    paint,
    opacity: style.strokeOpacity,
    width,
    cap: style.strokeLinecap,
    join: style.strokeLinejoin === 'arcs' ? 'miter-clip' : style.strokeLinejoin,
    miterLimit: style.strokeMiterlimit,
    dashes,
    dashOffset: instance.resolve(style.strokeDashoffset, 'diagonal'),
  };
}

/** Between straight lines, `arcs` is `miter-clip`. */
export function checkJoins(instance: Instance, geometry: Geometry): void {
  if (instance.style.strokeLinejoin !== 'arcs' || geometry.segments.every((segment) => segment <= VG.LINE_TO_ABS))
    return;
  instance.drop("'stroke-linejoin: arcs' cannot be drawn on curves");
}

/** The same paint, for a shape whose coordinates have been through `transform`. */
export function transformedPaint(paint: Paint, transform: Affine): Paint {
  return isColour(paint) ? paint : { ...paint, transform: multiply(transform, paint.transform ?? IDENTITY) };
}

function resolvePaint(instance: Instance, value: PaintValue, bounds: Bounds): Paint | undefined {
  if (value === 'none') return undefined;
  if (value === 'currentColor') return instance.style.color;
  if (typeof value === 'string') return contextPaint(instance, value === 'context-fill' ? 'fill' : 'stroke');
  if (!('link' in value)) return value;

  const { link, fallback } = value;
  const server = fallback ? instance.document.elementAt(link) : instance.follow(link);
  const name = server?.name ?? '';
  const isGradient = name === 'linearGradient' || name === 'radialGradient';
  const convert = isGradient ? convertGradient : name === 'pattern' && convertPattern;
  const paint = server && convert && !instance.isWithin(server) && convert(instance.definition(server), bounds);
  if (paint) return paint;
  if (!fallback && UNDRAWABLE_SERVERS.test(name)) instance.drop(`a <${name}> cannot be drawn`);
  return fallback && resolvePaint(instance, fallback, bounds);
}

/** The context element's paint stays where it lies on that element. */
function contextPaint(instance: Instance, property: 'fill' | 'stroke'): Paint | undefined {
  const context = instance.surroundings.paintContext;
  const paint = context && resolvePaint(context.owner, context.owner.style[property], () => context.bounds());
  const fromRoot = invert(instance.toRoot);
  return paint && fromRoot && transformedPaint(paint, multiply(fromRoot, context.owner.toRoot));
}
