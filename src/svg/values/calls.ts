// Splits CSS text into calls, words and list items, keeping whatever is in brackets whole.

export interface Call {
  /** In lower case. */
  readonly name: string;
  readonly argument: string;
  readonly rest: string;
}

/** The index of the first character from `start` on that matches outside all brackets, or the text's length. */
function endOf(text: string, start: number, terminator: RegExp): number {
  let at = start;
  for (let depth = 0; at < text.length && (depth > 0 || !terminator.test(text[at])); at++) {
    depth += Number(text[at] === '(') - Number(text[at] === ')');
  }
  return at;
}

/** The call that the text starts with, and what follows it. */
export function splitCall(text: string): Call | undefined {
  const name = /^[a-z\d-]+(?=\()/i.exec(text)?.[0];
  if (name === undefined) return undefined;
  const end = endOf(text, name.length + 1, /\)/);
  const argument = text.slice(name.length + 1, end).trim();
  return { name: name.toLowerCase(), argument, rest: text.slice(end + 1).trimStart() };
}

function partsOf(text: string, separator: RegExp): string[] {
  const parts = [];
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = endOf(text, start, separator);
    parts.push(text.slice(start, end).trim());
  }
  return parts.filter(Boolean);
}

/** What spaces separate. */
export const wordsOf = (text: string): string[] => partsOf(text, /\s/);
/** What commas separate. */
export const itemsOf = (text: string): string[] => partsOf(text, /,/);
/** What either separates. */
export const argumentsOf = (text: string): string[] => partsOf(text, /[\s,]/);
