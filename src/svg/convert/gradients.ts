// `linearGradient` and `radialGradient`, as paints.
import { IDENTITY, invert, multiply } from '../../scene/affine.js';
import { atOrigin, hasArea, type Rect, unitSquareTo } from '../../scene/bounds.js';
import type { ColourStop, Paint } from '../../scene/paint.js';
import { MAX_COLOR_RAMP_STOPS } from '../../vg-api/parameters/limits.js';
import type { SvgElement } from '../document/element.js';
import { type Axis, parseLength, percentage } from '../values/lengths.js';
import { plainNumber } from '../values/math.js';
import { parseFraction } from '../values/scanner.js';
import { transformOf } from './elements.js';
import type { Instance } from './instance.js';
import { mixedInLinearLight } from './linear-light.js';
import { readerOf, templatesOf } from './templates.js';
import { coordinate, parseUnits } from './units.js';

/** By the element that holds them, so that gradients with one template share a ramp. */
const knownStops = (): Map<SvgElement, ColourStop[]> => new Map();

/** Undefined if the gradient cannot apply, so that the fallback does. */
export function convertGradient(gradient: Instance, bounds: () => Rect | undefined): Paint | undefined {
  const { element, style, viewport } = gradient;
  const templates = templatesOf(gradient, 'linearGradient', 'radialGradient');
  const holder = templates.find(({ children }) => children.some(({ name }) => name === 'stop'));
  if (holder === undefined) return undefined;
  const written = stopsOf(holder === element ? gradient : gradient.definition(holder));
  const isLinear = style.colorInterpolation === 'linearRGB' && written.length <= MAX_COLOR_RAMP_STOPS;
  const stops = isLinear ? mixedInLinearLight(written) : written;
  if (stops.length > MAX_COLOR_RAMP_STOPS) gradient.drop(`a gradient can have ${MAX_COLOR_RAMP_STOPS} stops at most`);
  const lastColour = stops[stops.length - 1].colour;
  if (stops.length === 1) return lastColour;

  const read = readerOf(templates);
  const units = parseUnits(read('gradientUnits'), 'objectBoundingBox');
  let transform = transformOf(gradient, atOrigin(viewport), read('gradientTransform'));
  if (invert(transform) === undefined) transform = IDENTITY;
  if (units === 'objectBoundingBox') {
    const box = bounds();
    if (!hasArea(box)) return undefined;
    transform = multiply(unitSquareTo(box), transform);
  }
  const method = read('spreadMethod');
  const spread = method === 'reflect' || method === 'repeat' ? method : 'pad';

  const readOwnKind = readerOf(templates.filter(({ name }) => name === element.name));
  const given = (name: string, axis: Axis): number | undefined => {
    const length = parseLength(readOwnKind(name), style);
    return length && coordinate(gradient, length, axis, units);
  };
  const at = (name: string, axis: Axis, percent: number): number =>
    given(name, axis) ?? coordinate(gradient, percentage(percent), axis, units);

  if (element.name === 'linearGradient') {
    const from = { x: at('x1', 'x', 0), y: at('y1', 'y', 0) };
    const to = { x: at('x2', 'x', 100), y: at('y2', 'y', 0) };
    return from.x === to.x && from.y === to.y ? lastColour : { kind: 'linear', from, to, stops, spread, transform };
  }
  const to = { x: at('cx', 'x', 50), y: at('cy', 'y', 50), radius: at('r', 'diagonal', 50) };
  const from = {
    x: given('fx', 'x') ?? to.x,
    y: given('fy', 'y') ?? to.y,
    radius: Math.max(0, at('fr', 'diagonal', 0)),
  };
  return to.radius > 0 ? { kind: 'radial', from, to, stops, spread, transform } : lastColour;
}

function stopsOf(holder: Instance): ColourStop[] {
  const known = holder.document.cached(knownStops);
  let stops = known.get(holder.element);
  if (stops) return stops;
  known.set(holder.element, (stops = []));
  let offset = 0;
  for (const child of holder.element.children) {
    if (child.name !== 'stop') continue;
    const stop = holder.child(child);
    stop.checkStyle();
    const { stopColor, stopOpacity } = stop.style;
    offset = Math.max(offset, parseFraction(plainNumber(child.attributes.get('offset') ?? '')) ?? 0);
    stops.push({ offset, colour: [stopColor[0], stopColor[1], stopColor[2], stopColor[3] * stopOpacity] });
  }
  return stops;
}
