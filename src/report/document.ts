/** What a command has to say, apart from whether it goes to a terminal or into a page. */

/** The first row is the heading. */
export type Table = readonly (readonly string[])[];

export interface Section {
  readonly heading: string;
  readonly notes?: readonly string[];
  readonly table: Table;
}

export const count = (value: number): string => Math.round(value).toLocaleString('en-GB');
export const fixed = (value: number, places = 2): string => value.toFixed(places);
export const percent = (part: number, whole = 1): string => `${fixed(whole === 0 ? 0 : (100 * part) / whole, 1)}%`;
export const times = (ratio: number): string => `${fixed(ratio)}x`;

/** A column is aligned to the right if it holds only figures. */
export function figureColumns([heading, ...rows]: Table): boolean[] {
  return heading.map((_, column) => rows.every((row) => /^([-+]?[\d,.]+ ?\S*|-|)$/.test(row[column])));
}

function tableText(table: Table): string {
  const toTheRight = figureColumns(table);
  const widths = toTheRight.map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    toTheRight[column] ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return table.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n');
}

export function asText(title: string, sections: readonly Section[]): string {
  return [title, ...sections.map(({ heading, table }) => `${heading}\n${tableText(table)}`)].join('\n\n');
}
