// The cascade: an element's attributes, matched rules and `style` in, its computed style out.
import type { SvgElement } from '../document/element.js';
import { type ComputedStyle, SLOTS } from './computed.js';
import { type Declaration, parseDeclarations, substituteVariables, type Variables } from './declarations.js';
import { GEOMETRY_PROPERTIES, SHORTHANDS, type Style } from './properties.js';

/** The user agent's style sheet. */
const CLIP_BY_DEFAULT = new Set(['svg', 'symbol', 'marker']);
const OVERFLOW_HIDDEN: Declaration = { name: 'overflow', value: 'hidden', important: false };

/** Arithmetic, and transforms in depth. */
const UNCOMPUTABLE = /\b(calc|min|max|clamp|matrix3d|rotate(3d|x|y)|scale3d|perspective)\(/i;

/** Other values depend on these. */
const isComputedFirst = (name: string): boolean => name === 'font-size' || name === 'color';

export function computeStyle(element: SvgElement, parent: ComputedStyle): ComputedStyle {
  const declarations = declarationsOf(element);
  const style = parent.inherit();
  if (declarations.some(isVariable)) style.variables = defineVariables(declarations, parent.variables);
  for (const declaration of declarations)
    if (isComputedFirst(declaration.name)) apply(declaration, style, parent, parent);
  if (element.parent === undefined) style.rootFontSize = style.fontSize;
  for (const declaration of declarations)
    if (!isComputedFirst(declaration.name)) apply(declaration, style, parent, style);
  return style;
}

/** Weakest first. */
function declarationsOf({ name: tag, parent, attributes, attributeList, matched }: SvgElement): Declaration[] {
  const declarations: Declaration[] = parent && CLIP_BY_DEFAULT.has(tag) ? [OVERFLOW_HIDDEN] : [];
  for (const { name, value } of attributeList) {
    const slot = SLOTS.get(name);
    if (slot && !slot.property.cssOnly) declarations.push({ name, value: value.trim(), important: false });
  }
  if (matched === undefined && attributes.style === undefined) return declarations;
  const css = [...(matched ?? []), ...parseDeclarations(attributes.style ?? '')];
  for (const important of [false, true]) {
    for (const declaration of css) {
      if (declaration.important !== important) continue;
      const expand = SHORTHANDS.get(declaration.name);
      if (expand) declarations.push(...expand(declaration.value).map((longhand) => ({ ...longhand, important })));
      else declarations.push(declaration);
    }
  }
  return declarations;
}

function apply({ name, value }: Declaration, style: ComputedStyle, parent: ComputedStyle, context: Style): void {
  const substitutes = value.includes('var(');
  const text = substitutes
    ? (substituteVariables(value, (variable) => style.variables.get(variable)) ?? 'unset')
    : value;
  const slot = SLOTS.get(name);
  if (slot === undefined) {
    if (GEOMETRY_PROPERTIES.has(name) && UNCOMPUTABLE.test(text)) style.uncomputed = `${name}: ${text}`;
    if (GEOMETRY_PROPERTIES.has(name)) style.geometry = { ...style.geometry, [name]: text };
    return;
  }
  const { property } = slot;
  const inherited = parent.get(slot);
  const unset = property.inherits ? inherited : property.initial;
  let computed: unknown;
  if (text === 'inherit') computed = inherited;
  else if (text === 'initial') computed = property.initial;
  else if (text === 'unset' || text === 'revert') computed = unset;
  // What is invalid only once its variables are known has already beaten the weaker declarations.
  else computed = property.parse(text, context, inherited) ?? (substitutes ? unset : undefined);
  if (computed !== undefined) style.set(slot, computed);
  const isUnread = computed === undefined || computed === text;
  if (isUnread && text.includes('(') && (name === 'mask' || UNCOMPUTABLE.test(text)))
    style.uncomputed = `${name}: ${text}`;
}

function isVariable({ name }: Declaration): boolean {
  return name.startsWith('--');
}

/** A variable that depends on itself has no value. */
function defineVariables(declarations: readonly Declaration[], inherited: Variables): Variables {
  const variables = new Map(inherited);
  const pending = new Map(declarations.filter(isVariable).map(({ name, value }) => [name, value]));
  const lookUp = (name: string): string | undefined => {
    const text = pending.get(name);
    if (text !== undefined) {
      pending.delete(name);
      variables.delete(name);
      const value = substituteVariables(text, lookUp);
      if (value !== undefined) variables.set(name, value);
    }
    return variables.get(name);
  };
  for (const name of pending.keys()) lookUp(name);
  return variables;
}
