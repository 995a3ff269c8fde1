import { expect, test } from 'vitest';
import { parseXml } from '../../../src/svg/document/xml.js';

test.each([3, 40])('each of %i attributes is found, and none may come twice', (count) => {
  const names = Array.from({ length: count }, (_, i) => `a${i}`);
  const tag = `<svg ${names.map((name) => `${name}="${name}"`).join(' ')}`;
  const { attributes } = parseXml(`${tag}/>`, 'file').root;
  expect([...names, 'b'].map((name) => attributes.get(name))).toEqual([...names, undefined]);
  for (const name of names) expect(() => parseXml(`${tag} ${name}=""/>`, 'file')).toThrow(/duplicate attribute/);
});

test('a tag whose name ends its line has the column of its bracket', () => {
  const { line, column } = parseXml('<svg>\r\n   <g\r\n/></svg>', 'file').elements[1];
  expect({ line, column }).toEqual({ line: 2, column: 4 });
});
