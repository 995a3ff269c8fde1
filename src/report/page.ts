/** A report as one HTML page that needs no other file. It is built as a DOM, so that users' text stays text. */
import { parseHTML } from 'linkedom';
import { encodePng } from '../codec/png.js';
import { type Exhibit, figureColumns, type Report, type Section, type Table } from './document.js';
import { plot } from './plots.js';

const SKELETON = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>QueenVG report</title>
<style>
  body { font: 15px/1.5 system-ui, sans-serif; color: #1c2127; background: white; max-width: 1040px; margin: 2rem auto; padding: 0 1rem }
  h1 { font-size: 1.6rem; overflow-wrap: anywhere }
  h2 { font-size: 1.15rem; margin-top: 2.2rem; border-bottom: 1px solid #d5d9de }
  p { max-width: 50rem }
  .table { overflow-x: auto }
  table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
  th, td { padding: 0.15rem 0.7rem; text-align: left; vertical-align: top }
  tr:nth-child(even) { background: #f3f5f7 }
  .figure { text-align: right; white-space: nowrap }
  .exhibits { display: flex; flex-wrap: wrap; gap: 1rem 2rem; margin-top: 1rem }
  figure { margin: 0; max-width: min(500px, 100%) }
  figcaption { color: #566; font-size: 13px }
  img { max-width: 100%; outline: 1px solid #d5d9de }
</style></head><body></body></html>`;

class Page {
  readonly document = parseHTML(SKELETON).document;

  element(tag: string, children: readonly (Element | string)[], attributes: Record<string, string> = {}): Element {
    const element = this.document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  section({ heading, table, notes = [], exhibits = [] }: Section): Element {
    const figures = exhibits.map((exhibit) => this.exhibit(exhibit));
    return this.element('section', [
      this.element('h2', [heading]),
      ...(table ? [this.table(table)] : []),
      ...notes.map((note) => this.element('p', [note])),
      this.element('div', figures, { class: 'exhibits' }),
    ]);
  }

  private table(table: Table): Element {
    const areFigures = figureColumns(table);
    const rows = table.map((row, index) => {
      const cell = (text: string, column: number): Element =>
        this.element(index === 0 ? 'th' : 'td', [text], areFigures[column] ? { class: 'figure' } : {});
      return this.element('tr', row.map(cell));
    });
    return this.element('div', [this.element('table', rows)], { class: 'table' });
  }

  private exhibit(exhibit: Exhibit): Element {
    const caption = this.element('figcaption', [exhibit.caption]);
    if (exhibit.kind !== 'picture') return this.element('figure', [plot(exhibit, this.document), caption]);
    const src = `data:image/png;base64,${Buffer.from(encodePng(exhibit.image)).toString('base64')}`;
    return this.element('figure', [this.element('img', [], { src, alt: exhibit.caption }), caption]);
  }
}

export function asHtml({ title, sections }: Report): string {
  const page = new Page();
  page.document.body.append(page.element('h1', [title]), ...sections.map((section) => page.section(section)));
  return `<!doctype html>\n${page.document.documentElement.outerHTML}\n`;
}
