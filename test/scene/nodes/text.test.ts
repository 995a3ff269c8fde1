import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createContext, renderSvg } from '../../../src/index.js';
import { Group, loadFonts, Scene, Text, translation } from '../../../src/scene/index.js';
import { fontFile } from '../../support/fonts.js';
import { coveredArea, svgOf } from '../../support/letters.js';

const fonts = await loadFonts([readFileSync(fontFile('SansMono'))]);

test('a line is measured, anchored, drawn and picked', () => {
  const style = { fonts, size: 20, anchor: 'end', fill: { paint: [1, 0, 0, 1] } } as const;
  const text = new Text('█ ', style, { transform: translation(40, 20) });
  expect(text.advance).toBeCloseTo((2 * 20 * 1233) / 2048);
  const vg = createContext({ width: 40, height: 30 });
  const scene = new Scene(vg, new Group([text]));
  scene.draw();
  const data = vg.toRgba();
  vg.close();
  const at = (x, y) => [...data.subarray(4 * (40 * y + x)).subarray(0, 4)];
  expect([at(10, 15)[3], at(22, 15), at(34, 15)[3]]).toEqual([0, [255, 0, 0, 255], 0]);
  expect(scene.pick(22, 15)).toBe(text);
});

test('equal glyphs share one outline, even between nodes', () => {
  const outlines = ['aa', 'a'].flatMap((line) => new Text(line, { fonts }).children.map(({ geometry }) => geometry));
  expect([outlines.length, new Set(outlines).size]).toEqual([3, 1]);
});

test('new text replaces the old, unless no font has it', () => {
  const node = new Text('abc', { fonts });
  node.text = 'de';
  expect(() => (node.text = '漢')).toThrow(/no font has the character '漢'/);
  expect([node.text, node.children.length]).toEqual(['de', 2]);
});

test('a font may be an ArrayBuffer', async () => {
  const { buffer } = new Uint8Array(readFileSync(fontFile('SansMono')));
  expect(new Text('a', { fonts: await loadFonts([buffer]) }).advance).toBe(new Text('a', { fonts }).advance);
  const drawn = await renderSvg(svgOf('<text y="9">a</text>', 9, 9), { fonts: [buffer], systemFonts: false });
  expect(coveredArea(drawn.data)).toBeGreaterThan(9);
});

test('a book does not keep a stack for every weight that is asked for', () => {
  const stackOf = (weight: number) => fonts.stack({ families: [], weight, stretch: 100, slant: 'normal' });
  const first = stackOf(1);
  expect(stackOf(1)).toBe(first);
  for (let weight = 2; weight < 1000; weight++) stackOf(weight);
  expect(stackOf(1) === first).toBe(false);
});
