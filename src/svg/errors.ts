// How a fault in an SVG file is reported.

export interface Place {
  /** Counted from 1. Both are 0 where there is no text to point into. */
  readonly line: number;
  readonly column: number;
}

export const NOWHERE: Place = { line: 0, column: 0 };

/** What messages call an input that was given no `fileName`. */
export const UNNAMED = 'SVG';

/** A file that cannot be read, that passes a limit, or that has something visible which cannot be drawn. */
export class SvgError extends Error {
  override readonly name = 'SvgError';
  readonly line: number;
  readonly column: number;

  constructor(
    readonly reason: string,
    readonly file: string,
    { line, column }: Place = NOWHERE,
    options?: ErrorOptions,
  ) {
    super(`${file}${line > 0 ? `:${line}:${column}` : ''}: ${reason}`, options);
    this.line = line;
    this.column = column;
  }
}
