/** What a command has to say, apart from whether it goes to a terminal or into a page. */
import type { RgbaImage } from '../codec/rgba-image.js';

export interface Report {
  readonly title: string;
  readonly sections: readonly Section[];
  /** The same results for `--json`. */
  readonly figures: object;
}

/** A terminal shows the sections that have a table, unless they are `pageOnly`, and no exhibits. */
export interface Section {
  readonly heading: string;
  readonly table?: Table;
  readonly notes?: readonly string[];
  readonly exhibits?: readonly Exhibit[];
  readonly pageOnly?: boolean;
}

/** The first row is the heading. */
export type Table = readonly (readonly string[])[];

export type Exhibit = { readonly caption: string } & (Picture | Lines | Bars | HeatMap);

export interface Picture {
  readonly kind: 'picture';
  readonly image: RgbaImage;
}

export interface Lines {
  readonly kind: 'lines';
  readonly x: string;
  readonly y: string;
  readonly logarithmic?: 'x' | 'both';
  readonly points: readonly { series: string; x: number; y: number }[];
}

/** The bars of one label are `stacked`, or else stand side by side. */
export interface Bars {
  readonly kind: 'bars';
  readonly x: string;
  readonly stacked?: boolean;
  readonly bars: readonly { label: string; series: string; value: number }[];
}

export interface HeatMap {
  readonly kind: 'heat map';
  readonly x: string;
  readonly y: string;
  readonly value: string;
  readonly cells: readonly { row: number; from: number; to: number; value: number }[];
}

export const count = (value: number): string => Math.round(value).toLocaleString('en-GB');
export const fixed = (value: number, places = 2): string => value.toFixed(places);
export const percent = (part: number, whole = 1): string => `${fixed(whole === 0 ? 0 : (100 * part) / whole, 1)}%`;
export const times = (ratio: number): string => `${fixed(ratio)}x`;

/** A column is aligned to the right if it holds only figures. */
export function figureColumns([heading, ...rows]: Table): boolean[] {
  return heading.map((_, column) => rows.every((row) => /^([-+]?[\d,.]+ ?\S*|-|)$/.test(row[column])));
}

function tableLines(table: Table): string[] {
  const toTheRight = figureColumns(table);
  const widths = toTheRight.map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    toTheRight[column] ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return table.map((row) => row.map(pad).join('  ').trimEnd());
}

const wrapped = (note: string): string[] => note.match(/\S.{0,100}(?=\s|$)|\S+/g) ?? [];

export function asText({ title, sections }: Report): string {
  const blocks = sections.flatMap(({ heading, table, notes = [], pageOnly }) =>
    table && !pageOnly ? [[heading, ...tableLines(table), ...notes.flatMap(wrapped)].join('\n  ')] : [],
  );
  return [title.replace(/\p{Cc}/gu, ' '), ...blocks].join('\n\n');
}
