// `BackgroundImage`: what has been drawn so far inside the nearest container that has `enable-background: new`.
import type { Primitive } from '../../scene/filters/primitives.js';
import type { Instance } from '../convert/instance.js';
import type { SvgElement } from '../document/element.js';

const readContainers = (): Set<SvgElement> => new Set();

/** Undefined if no container keeps a background. */
export function backgroundOf(filtered: Instance): Primitive | undefined {
  let container = filtered.outer;
  while (container?.style.enableBackground === 'accumulate') container = container.outer;
  container?.document.cached(readContainers).add(container.element);
  return container && { kind: 'backdrop' };
}

/** Editors enable backgrounds that nothing reads. Those isolate nothing, as in browsers. */
export function keepsBackground({ style, document, element }: Instance): boolean {
  return style.enableBackground === 'new' && document.cached(readContainers).has(element);
}
