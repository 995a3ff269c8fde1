import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { Parser } from '../../../src/svg/document/saxes-parser.js';

function eventsOf(parser, pieces) {
  const events = [];
  parser.on('attribute', ({ value }) => events.push([value, parser.line, parser.column, parser.position]));
  parser.on('error', ({ message }) => events.push(message));
  for (const piece of pieces) parser.write(piece);
  parser.close();
  return events;
}

const ODD_TEXTS = [
  ...Array.from({ length: 0x100 }, (_, code) => String.fromCharCode(code)),
  '\r\n',
  '&amp;',
  '😀',
  '\u2028',
];

test.each(['1.0', '1.1'])('values, places and errors are those of plain saxes in XML %s', (version) => {
  for (const odd of ODD_TEXTS) {
    const text = `<?xml version="${version}"?><a b="1${odd}23" c='${odd}' d="4"/>`;
    for (const pieces of [[text], [...text]]) {
      expect(eventsOf(new Parser(), pieces)).toEqual(eventsOf(new SaxesParser(), pieces));
    }
  }
});

test('saxes leaves the attributes to their listener', () => {
  const parser = new Parser();
  const tags = [];
  parser.on('opentag', ({ attributes }) => tags.push({ ...attributes }));
  parser.write('<a b="1"/>');
  expect(tags).toEqual([{}]);
});
