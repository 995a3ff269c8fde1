// The valid CSS that would change the picture, but that is not drawn. Whatever else cannot be read is invalid, and CSS
// says to ignore that.
import { hasMath } from '../values/math.js';

const FUNCTIONS =
  /\b(?:env|attr|if|random|progress|sibling-(?:index|count)|anchor(?:-size)?|matrix3d|rotate(?:3d|x|y)|perspective)\(/i;

/** Any value but one that does nothing. */
const ANY = /^(?!(?:none|auto|normal|solid|0(?:px)?|initial|inherit|unset|revert)$)/i;
const LINE_STYLE = /\b(?:solid|double|dotted|dashed|wavy|groove|ridge|inset|outset)\b/i;
const DECORATION_STYLE = /\b(?:double|dotted|dashed|wavy)\b/i;
const BOX_EDGE = /^(?:top|center|bottom)$/i;

/** By property, the values that are not drawn. */
const VALUES = new Map(
  Object.entries({
    '-webkit-box-reflect': ANY,
    'alignment-baseline': BOX_EDGE,
    all: /^(?:initial|inherit|unset|revert)/i,
    'baseline-shift': BOX_EDGE,
    'content-visibility': /^hidden$/i,
    'font-palette': ANY,
    'font-size-adjust': /^(?:cap|ch|ic)-/i,
    'font-variant-alternates': ANY,
    'glyph-orientation-vertical': /^(?:-?180|270|-90)/,
    'image-orientation': /^none$/i,
    mask: /\(/,
    'mask-border': ANY,
    'mask-border-source': ANY,
    'mix-blend-mode': /^plus-darker$/i,
    offset: /\(/,
    'offset-path': ANY,
    outline: LINE_STYLE,
    'outline-style': LINE_STYLE,
    rotate: /\s/,
    'shape-subtract': ANY,
    'text-combine-upright': ANY,
    'text-decoration': DECORATION_STYLE,
    'text-decoration-fill': ANY,
    'text-decoration-stroke': ANY,
    'text-decoration-style': DECORATION_STYLE,
    'text-decoration-thickness': /\d/,
    'text-emphasis': ANY,
    'text-emphasis-style': ANY,
    'text-transform': /\bfull-|\bmath-/i,
    'text-underline-offset': ANY,
    'text-underline-position': /\b(?:under|left|right)\b/i,
    'vector-effect': /\b(?:non-scaling-size|non-rotation|fixed-position|screen)\b/i,
    'writing-mode': /^sideways-/i,
    zoom: /^(?!1$|100%$)[\d.]/,
  }),
);

const IMAGE = /\b(?:url|[\w-]*gradient|image-set)\(/i;
const BORDER = /^border(?:-(?:top|right|bottom|left))?(?:-style)?$/;

/** For a value that could not be read: whether it has a function that may well be valid. */
export function hasUndrawnFunction(text: string): boolean {
  return text.includes('(') && (hasMath(text) || FUNCTIONS.test(text));
}

/** For a property that drawing does not read, or a value that it could not. */
export function isUndrawn(name: string, text: string): boolean {
  return VALUES.get(name)?.test(text) ?? false;
}

export function isBackgroundImage(name: string, text: string): boolean {
  return (name === 'background' || name === 'background-image') && IMAGE.test(text);
}

/** Unlike the elements inside it, the root is a CSS box. */
export function isUndrawnOnRoot(name: string, text: string): boolean {
  if (BORDER.test(name)) return LINE_STYLE.test(text) && !/^0\w*\s/.test(text);
  return name === 'box-shadow' ? text.includes('inset') : isBackgroundImage(name, text);
}
