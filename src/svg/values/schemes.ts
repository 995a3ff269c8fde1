// The colours that depend on the colour scheme: `light-dark()`, and the system's colours, as a browser has them.
import { itemsOf, splitCall } from './calls.js';

/** Each colour, and the names that have it in the light scheme. */
const SYSTEM_COLOURS = {
  '#fff':
    'canvas field window background appworkspace menu scrollbar activecaption inactivecaption infobackground ' +
    'highlighttext selecteditemtext accentcolortext',
  '#000':
    'canvastext fieldtext windowtext menutext captiontext infotext buttontext marktext buttonborder windowframe ' +
    'activeborder inactiveborder threeddarkshadow threedhighlight threedlightshadow threedshadow',
  '#efefef': 'buttonface buttonhighlight buttonshadow threedface',
  '#808080': 'graytext inactivecaptiontext',
  '#0075ff': 'accentcolor highlight selecteditem',
  '#00e': 'linktext',
  '#551a8b': 'visitedtext',
  '#f00': 'activetext',
  '#ff0': 'mark',
};

const BY_NAME = new Map(
  Object.entries(SYSTEM_COLOURS).flatMap(([colour, names]) => names.split(' ').map((name) => [name, colour])),
);

/** Each choice copies the text, so a colour with more than this is taken to be invalid. */
const MOST_CHOICES = 64;

/** As a hex colour. The name is in lower case. */
export function systemColour(name: string): string | undefined {
  return BY_NAME.get(name);
}

/** The text with each `light-dark()` replaced by the scheme's choice. */
export function inScheme(text: string, scheme: 'light' | 'dark'): string {
  if (text.split('light-dark(').length > MOST_CHOICES) return text;
  let result = text;
  for (let start; (start = result.lastIndexOf('light-dark(')) >= 0;) {
    const { argument = '', rest = '' } = splitCall(result.slice(start)) ?? {};
    result = `${result.slice(0, start)}${itemsOf(argument).at(Number(scheme === 'dark')) ?? ''} ${rest}`.trimEnd();
  }
  return result;
}
