import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { Parser } from '../../../src/svg/document/saxes-parser.js';

function plainParser(takeAttribute) {
  const parser = new SaxesParser();
  parser.on('attribute', ({ name, value }) => takeAttribute(name, value));
  return parser;
}

function eventsOf(makeParser, pieces) {
  const events = [];
  const parser = makeParser((name, value) => events.push([name, value, parser.line, parser.column, parser.position]));
  parser.on('error', ({ message }) => events.push(message));
  for (const piece of pieces) parser.write(piece);
  parser.close();
  return events;
}

const ODD_TEXTS = [
  ...Array.from({ length: 0x100 }, (_, code) => String.fromCharCode(code)),
  '\r\n',
  '\n\nx\n',
  '\ny\r\nz\n',
  '&amp;',
  '😀',
  '\u2028',
];

test.each(['1.0', '1.1'])('values, places and errors are those of plain saxes in XML %s', (version) => {
  for (const odd of ODD_TEXTS) {
    const text = `<?xml version="${version}"?><a b="1${odd}23" c='${odd}' d="4"/>`;
    for (const pieces of [[text], [...text]]) {
      expect(eventsOf((take) => new Parser(take), pieces)).toEqual(eventsOf(plainParser, pieces));
    }
  }
});
