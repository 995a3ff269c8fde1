import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parsePlainXml } from '../../../src/svg/document/plain-xml.js';
import { parseXml } from '../../../src/svg/document/xml.js';

const SAMPLE = `<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- saved by an editor - with <brackets> & an ampersand -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" xmlns:l='http://www.w3.org/1999/xlink'>
\t<style><![CDATA[ a > b { content: "<&]" } ]]></style>
  <path
     id="a" d="M0 0
\tL1>1" __proto__='"' constructor="&lt;&#10;&#x41;"/>
  <use l:href="#a" /><x:y.z-1></x:y.z-1 >
  <text>é &amp; <tspan>日本</tspan><!----> ]] ></text>
</svg>
`;

const PIECES = [
  ...'<>&;"\'=/!?-[]: \t\n\r\0\x0c\x85\xa0é1a\ufeff\ufffe\ud800😀',
  ...['\r\n', '--', '<!--', '-->', ']]>', '<![CDATA[', '<g>', '</g>', '<g/>', '<svg/>', ' id="b"', '<?x y?>'],
  ...['<!DOCTYPE a>', '<?xml version="1.0"?>', '&amp;', '&x;', '&#0;', '&#9;', '&#31;', '&#32;', '&#x1f;', '&#xD800;'],
];

/** All that a parser makes of a text, or the message that it throws. */
function outcomeOf(parse, text) {
  try {
    const tree = parse(text, 'file');
    const elements = tree?.elements.map(({ name, attributes, parent, line, column, content }) => [
      ...[name, attributes.list, tree.elements.indexOf(parent), line, column],
      content?.map((part) => (typeof part === 'string' ? part : tree.elements.indexOf(part))),
    ]);
    return tree && JSON.stringify([elements, [...tree.ids.keys()], tree.sheetLinks]);
  } catch (error) {
    return error.message;
  }
}

test.each([
  ['every plain construct', SAMPLE],
  ['CRLF', SAMPLE.replaceAll('\n', '\r\n')],
  ['the Tiger', readFileSync('assets/tiger/tiger.svg', 'utf8')],
])('%s is read without saxes, to the same tree', (_, text) => {
  expect(parsePlainXml(text, 'file')).toBeDefined();
  expect(outcomeOf(parsePlainXml, text)).toBe(outcomeOf(parseXml, text));
});

test('whatever is put in or cut out, it gives up or agrees with saxes', () => {
  let agreed = 0;
  for (let at = 0; at <= SAMPLE.length; at++) {
    const [before, after] = [SAMPLE.slice(0, at), SAMPLE.slice(at)];
    const cuts = [1, 2, 5, 20, Infinity].map((count) => before + after.slice(count));
    for (const text of [after, ...cuts, ...PIECES.map((piece) => before + piece + after)]) {
      const outcome = outcomeOf(parsePlainXml, text);
      if (outcome === undefined) continue;
      expect(outcome, text).toBe(outcomeOf(parseXml, text));
      agreed++;
    }
  }
  expect(agreed).toBeGreaterThan(5000);
});

test('so it does after several random changes', () => {
  let seed = 1;
  const roll = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  for (let trial = 0; trial < 50_000; trial++) {
    let text = SAMPLE;
    for (let changes = 2 + roll(3); changes > 0; changes--) {
      const [at, from] = [roll(text.length), roll(text.length)];
      const piece = roll(4) ? PIECES[roll(PIECES.length)] : text.slice(from, from + roll(40));
      text = text.slice(0, at) + piece + text.slice(at + roll(2) * roll(8));
    }
    const outcome = outcomeOf(parsePlainXml, text);
    if (outcome !== undefined) expect(outcome, text).toBe(outcomeOf(parseXml, text));
  }
});

test.each([3, 40])('each of %i attributes is found, and none may come twice', (count) => {
  const names = Array.from({ length: count }, (_, i) => `a${i}`);
  const tag = `<svg ${names.map((name) => `${name}="${name}"`).join(' ')}`;
  const { attributes } = parsePlainXml(`${tag}/>`, 'file').root;
  expect([...names, 'b'].map((name) => attributes.get(name))).toEqual([...names, undefined]);
  for (const name of names) expect(parsePlainXml(`${tag} ${name}=""/>`, 'file')).toBeUndefined();
});

test('a tag whose name ends its line has the column of its bracket', () => {
  const { line, column } = parseXml('<svg>\r\n   <g\r\n/></svg>', 'file').elements[1];
  expect({ line, column }).toEqual({ line: 2, column: 4 });
});
