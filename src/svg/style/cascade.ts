// The cascade: an element's attributes, matched rules and `style` in, its computed style out.
import type { SvgElement } from '../document/element.js';
import { parseTransform } from '../values/transforms.js';
import { type ComputedStyle, SLOTS } from './computed.js';
import {
  type Declaration,
  parseDeclarations,
  type Shorthand,
  substituteVariables,
  type Variables,
} from './declarations.js';
import { GEOMETRY_PROPERTIES, SHORTHANDS, type Style } from './properties.js';
import { hasUndrawnFunction, isUndrawn } from './undrawn.js';

/** The user agent's style sheet. */
const CLIP_BY_DEFAULT = new Set(['svg', 'symbol', 'marker', 'foreignObject']);
const OVERFLOW_HIDDEN: Declaration = { name: 'overflow', value: 'hidden', important: false };

/** Their `transform` property has an attribute of another name. */
const PAINT_SERVERS = new Set(['linearGradient', 'radialGradient', 'pattern']);

/** Any other leaves the attribute in force. */
const GEOMETRY_VALUE = /^(?:[\d.+-]|[\w-]+\(|(?:auto|none|initial|unset)$)/i;
const WIDE_KEYWORD = /^(?:inherit|initial|unset|revert)$/i;
const INITIAL = /^initial$/i;

/** Other values depend on these. */
const isComputedFirst = (name: string): boolean => name === 'font-size' || name === 'color' || name === 'color-scheme';

/** An HTML element has `defaults` as its weakest declarations, in place of presentation attributes. */
export function computeStyle(
  element: SvgElement,
  parent: ComputedStyle,
  defaults?: readonly Declaration[],
): ComputedStyle {
  const declarations = defaults ? [...defaults] : presentationOf(element);
  addCss(declarations, element, parent);
  const style = parent.inherit();
  if (declarations.some(isVariable)) style.variables = defineVariables(declarations, parent.variables);
  for (const declaration of declarations)
    if (isComputedFirst(declaration.name)) apply(declaration, style, parent, parent);
  if (element.parent === undefined) style.rootFontSize = style.fontSize;
  for (const declaration of declarations)
    if (!isComputedFirst(declaration.name)) apply(declaration, style, parent, style);
  return style;
}

function presentationOf({ name: tag, parent, attributes }: SvgElement): Declaration[] {
  const declarations: Declaration[] = parent && CLIP_BY_DEFAULT.has(tag) ? [OVERFLOW_HIDDEN] : [];
  for (let i = 0; i < attributes.count; i++) {
    const name = attributes.nameAt(i);
    const slot = SLOTS.get(name);
    if (!slot || slot.property.cssOnly || (name === 'transform' && PAINT_SERVERS.has(tag))) continue;
    declarations.push({ name, value: attributes.valueAt(i).trim(), important: false });
  }
  return declarations;
}

/** Weakest first. */
function addCss(declarations: Declaration[], { attributes, matched }: SvgElement, context: Style): void {
  const inline = attributes.get('style');
  if (matched === undefined && inline === undefined) return;
  const css = [...(matched ?? []), ...parseDeclarations(inline ?? '')];
  for (const important of [false, true]) {
    for (const declaration of css) {
      if (declaration.important !== important || isInvalidTransform(declaration, context)) continue;
      const expand = SHORTHANDS.get(declaration.name);
      if (expand) declarations.push(...longhandsOf(declaration, expand));
      else declarations.push(declaration);
    }
  }
}

/** A transform is read only once its box is known, which is too late to fall back on a weaker one. */
function isInvalidTransform({ name, value }: Declaration, context: Style): boolean {
  if (name !== 'transform' && name !== '-webkit-transform') return false;
  if (/^none$|var\(/i.test(value) || WIDE_KEYWORD.test(value) || hasUndrawnFunction(value)) return false;
  return parseTransform(value, context, context.rootViewport) === undefined;
}

/** A shorthand that has variables cannot be taken apart until they are known, so each longhand gets all of it. */
function longhandsOf({ value, important }: Declaration, shorthand: Shorthand): Declaration[] {
  if (!value.includes('var(')) return shorthand(value).map((longhand) => ({ ...longhand, important }));
  return shorthand('unset').map(({ name }) => ({ name, value, important, shorthand }));
}

/** The value with its variables substituted. */
function textOf({ name, value, shorthand }: Declaration, { variables }: Style): string {
  const text = substituteVariables(value, (variable) => variables.get(variable)) ?? 'unset';
  return shorthand ? (shorthand(text).findLast((longhand) => longhand.name === name)?.value ?? 'unset') : text;
}

/** What CSS declares for an element, by name, with each shorthand as it was written. The strongest comes last. */
export function declaredFor({ matched = [], attributes }: SvgElement, style: Style): [name: string, text: string][] {
  return [...matched, ...parseDeclarations(attributes.get('style') ?? '')]
    .sort((a, b) => Number(a.important) - Number(b.important))
    .map((declaration) => [declaration.name, textOf(declaration, style)]);
}

function apply(declaration: Declaration, style: ComputedStyle, parent: ComputedStyle, context: Style): void {
  const { name, value } = declaration;
  const substitutes = value.includes('var(');
  const text = substitutes ? textOf(declaration, style) : value;
  style.undrawn?.delete(name);
  const slot = SLOTS.get(name);
  if (slot === undefined) {
    if (GEOMETRY_PROPERTIES.has(name) && GEOMETRY_VALUE.test(text))
      style.geometry = { ...style.geometry, [name]: text };
    else if (isUndrawn(name, text)) (style.undrawn ??= new Map()).set(name, text);
    return;
  }
  const { property } = slot;
  const inherited = parent.get(slot);
  const unset = property.inherits ? inherited : property.initial;
  let computed: unknown;
  if (text === 'inherit') computed = inherited;
  else if (text === 'initial') computed = property.initial;
  else if (text === 'unset' || text === 'revert') computed = unset;
  else computed = property.parse(text, context, inherited);
  if (computed === undefined) {
    if (WIDE_KEYWORD.test(text))
      return apply({ name, value: text.toLowerCase(), important: false }, style, parent, context);
    if (isUndrawn(name, text) || hasUndrawnFunction(text)) (style.undrawn ??= new Map()).set(name, text);
    // What is invalid only once its variables are known has already beaten the weaker declarations.
    if (substitutes) computed = unset;
  }
  if (computed !== undefined) style.set(slot, computed);
}

function isVariable({ name }: Declaration): boolean {
  return name.startsWith('--');
}

/** A variable that is `initial`, or that depends on itself, has no value. */
function defineVariables(declarations: readonly Declaration[], inherited: Variables): Variables {
  const variables = new Map(inherited);
  const pending = new Map(declarations.filter(isVariable).map(({ name, value }) => [name, value]));
  const lookUp = (name: string): string | undefined => {
    const text = pending.get(name);
    if (text !== undefined) {
      pending.delete(name);
      if (WIDE_KEYWORD.test(text) && !INITIAL.test(text)) return variables.get(name);
      variables.delete(name);
      const value = INITIAL.test(text) ? undefined : substituteVariables(text, lookUp);
      if (value !== undefined) variables.set(name, value);
    }
    return variables.get(name);
  };
  for (const name of pending.keys()) lookUp(name);
  return variables;
}
