/** Parsers for the values of flags. Commander puts the flag's name in front of what they throw. */
import { existsSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return numberMatching(/^\d+$/, 'a whole number', least, most);
}

export function decimalNumber(least: number, most: number): (text: string) => number {
  return numberMatching(/^(\d+\.?\d*|\.\d+)(e-?\d+)?$/, 'a number', least, most);
}

function numberMatching(form: RegExp, kind: string, least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (form.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be ${kind} from ${least} to ${most}.`);
  };
}

/** For a flag that can be repeated. */
export function anotherPath(path: string, earlier: readonly string[] = []): string[] {
  if (!existsSync(path)) throw new InvalidArgumentError('There is no such file or folder.');
  return [...earlier, path];
}

/** Refuses another format's extension: such a file would mislead, and may well be an input named by mistake. */
export function pngFileName(text: string): string {
  if (text === '-') throw new InvalidArgumentError('For standard output, use /dev/stdout.');
  if (/\.png$/i.test(text) || /(^|[/\\])[^./\\]+$/.test(text)) return text;
  throw new InvalidArgumentError('The output is a PNG, so its name must end in .png.');
}
