// XML text in, a tree of elements out, on saxes.
import { SvgError } from '../errors.js';
import { AttributeDefaults } from './attribute-defaults.js';
import { AttributeCollector } from './attributes.js';
import { Entities } from './entities.js';
import { Parser } from './saxes-parser.js';
import { type Tree, TreeBuilder } from './tree-builder.js';

/** Templates and editors leave space before the XML declaration, where XML allows none. */
const SPACED_DECLARATION = /^\ufeff?(\s*)(<\?xml\s[^>]*>)/;
const COMMENT = /<!--[^]*?-->/g;
const SHEET_LINK = /\bhref\s*=\s*(["'])(.*?)\1/;

export function parseXml(source: string, file: string): Tree {
  const text = source.startsWith('<') ? source : source.replace(SPACED_DECLARATION, '$2$1');
  const builder = new TreeBuilder(file);
  const attributes = new AttributeCollector();
  const parser = new Parser((name, value) => {
    if (!attributes.add(name, value)) parser.fail(`duplicate attribute: ${name}`);
  });
  const tagStart = { line: 0, column: 0 };
  const fail = (reason: string): never => {
    throw new SvgError(reason, file, { line: parser.line, column: Math.max(1, parser.column) });
  };
  let written = text;
  let entities: Entities | undefined;
  let defaults: AttributeDefaults | undefined;

  parser.on('error', ({ message }) => fail(`malformed XML: ${message.replace(/^\d+:\d+: |\.$/g, '')}`));
  parser.on('doctype', (doctype) => {
    const declarations = doctype.replace(COMMENT, '');
    const declared = (entities = new Entities(declarations, fail));
    defaults = new AttributeDefaults(declarations, declared);
    for (const name of declared.names)
      Object.defineProperty(parser.ENTITIES, name, { get: () => declared.textOf(name) });
  });
  parser.on('processinginstruction', ({ target, body }) => {
    const link = target === 'xml-stylesheet' && !/text\/xsl|alternate=.yes/.test(body) && SHEET_LINK.exec(body);
    if (link) builder.sheetLinks.push(link[2]);
  });
  parser.on('opentagstart', ({ name }) => {
    // The parser has read the bracket, the name and one character more, which may have been a line break.
    const afterBreak = parser.column === 0;
    tagStart.line = parser.line - Number(afterBreak);
    tagStart.column = afterBreak ? columnOfLastTag(written, parser.position) : parser.column - name.length - 1;
  });
  parser.on('opentag', ({ name }) => {
    defaults?.complete(name, attributes);
    builder.open(name, attributes.take(), tagStart);
  });
  parser.on('closetag', () => builder.close());
  parser.on('text', (characters) => builder.text(characters));
  parser.on('cdata', (characters) => builder.text(characters));

  // Entities must be known before the rest is read, and only the parser can tell which bracket ends the DOCTYPE.
  let read = 0;
  // A search for the bracket too would stop at every tag.
  if (text.includes('!ENTITY')) {
    for (let end; !entities && tagStart.line === 0 && (end = text.indexOf('>', read) + 1) > 0; read = end) {
      parser.write(text.slice(read, end));
    }
  }
  if (entities) written = text.slice(0, read) + entities.withMarkup(text.slice(read));
  parser.write(written.slice(read)).close();
  return builder.finish();
}

function columnOfLastTag(text: string, end: number): number {
  const start = text.lastIndexOf('<', end - 1);
  let column = 1;
  while (column <= start && !'\r\n'.includes(text[start - column])) column++;
  return column;
}
