// The inherited properties that only boxes have: a box's declarations and its parent's values in, its own out.
import type { Instance } from '../convert/instance.js';
import { declaredFor } from '../style/cascade.js';
import type { Style } from '../style/properties.js';
import { parseLength } from '../values/lengths.js';
import { parseNumber } from '../values/scanner.js';
import { longhandsOf } from './longhands.js';

export interface Inherited {
  readonly wraps: boolean;
  /** Whether a line may end at a soft hyphen. */
  readonly hyphenates: boolean;
  /** Tab stops are the sum of these apart. */
  readonly tabSize: { readonly spaces: number; readonly length: number };
  /** Unlike the others, the `-webkit-` values move blocks too. */
  readonly textAlign: string;
  readonly isRightToLeft: boolean;
}

const INITIAL: Inherited = {
  wraps: true,
  hyphenates: true,
  tabSize: { spaces: 8, length: 0 },
  textAlign: 'start',
  isRightToLeft: false,
};

export function inherit(outer: Inherited, css: ReadonlyMap<string, string>, style: Style): Inherited {
  const value = <Key extends keyof Inherited>(
    key: Key,
    name: string,
    parse: (text: string) => Inherited[Key] | undefined,
  ): Inherited[Key] => {
    const text = css.get(name)?.toLowerCase() ?? 'inherit';
    if (/^(?:inherit|unset|revert)$/.test(text)) return outer[key];
    return text === 'initial' ? INITIAL[key] : (parse(text) ?? outer[key]);
  };
  return {
    wraps: value('wraps', 'text-wrap-mode', (text) => text !== 'nowrap'),
    hyphenates: value('hyphenates', 'hyphens', (text) => text !== 'none'),
    tabSize: value('tabSize', 'tab-size', (text) => tabSizeOf(text, style)),
    textAlign: value('textAlign', 'text-align', (text) => text),
    isRightToLeft: value('isRightToLeft', 'direction', (text) => text === 'rtl'),
  };
}

/** What the SVG elements down to this one hand on to HTML. */
export function inheritedThrough({ outer, element, style }: Instance): Inherited {
  const declared = [
    ['white-space', element.attributes.get('white-space') ?? 'inherit'],
    ...declaredFor(element, style),
  ];
  const css = new Map(declared.flatMap(([name, text]) => longhandsOf(name, text)));
  return inherit(outer ? inheritedThrough(outer) : INITIAL, css, style);
}

function tabSizeOf(text: string, style: Style): Inherited['tabSize'] | undefined {
  const spaces = parseNumber(text);
  const length = spaces === undefined ? parseLength(text, style)?.value : 0;
  return length === undefined || text.startsWith('-') ? undefined : { spaces: spaces ?? 0, length };
}
