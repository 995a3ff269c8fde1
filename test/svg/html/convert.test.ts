import { describe, expect, test } from 'vitest';
import { renderSvg } from '../../../src/index.js';
import { FONT_FOLDER } from '../../support/fonts.js';
import { drawnLike, svgOf } from '../../support/letters.js';

const OPTIONS = { fonts: [FONT_FOLDER], systemFonts: false };
/** At this size a letter of DejaVu Sans Mono is 12 wide. It reaches 19 above its baseline and 5 below. */
const FONT = `font-family="DejaVu Sans Mono" font-size="${(12 * 2048) / 1233}"`;

const foreign = (style: string, html = '', size = 'width="100%" height="100%"') =>
  `<foreignObject ${size}><div xmlns="http://www.w3.org/1999/xhtml" style="${style}">${html}</div></foreignObject>`;
const red = (style: string) => `<div style="background: red; height: 1px; ${style}"/>`;

describe('boxes', () => {
  // prettier-ignore
  test.each([
    ['margins and padding', '..../.RR./.RR.', foreign('padding: 1px 1px 0', red('padding-top: 1px'))],
    ['margins that collapse', './R/././R', foreign('margin-top: 1px', red('margin: 1px 0 2px') + red('margin-top: 1px'))],
    ['automatic margins', '.RR.', foreign('', red('width: 50%; margin: 0 auto'))],
    ['a border inside a given size', 'BBB./B.B./BBB.', foreign('box-sizing: border-box; width: 3px; height: 3px; border: 1px solid blue')],
    ['a flex item', '..../...R/....', foreign('display: flex; height: 100%; align-items: center; justify-content: flex-end', red('width: 1px'))],
    ['a table cell', '../../RR', foreign('display: table; width: 100%; height: 100%', `<div style="display: table-cell; vertical-align: bottom">${red('')}</div>`)],
    ['the viewport, which clips', '.RR.', foreign('', red('width: 9px'), 'x="1" width="2" height="1"')],
    ['a filtered backdrop', '#WW#', '<rect width="4" height="1"/>' + foreign('backdrop-filter: invert(1); height: 1px', '', 'x="1" width="2" height="1"')],
    ['properties that change nothing', 'R', foreign('tab-size: 4; -webkit-text-size-adjust: 100%', red(''))],
    ['transparent words, however they are laid out', '.', foreign('position: fixed; color: transparent', '<b>a</b>')],
    ['transparent words in a grid, that no font has', '.', foreign('display: grid; place-items: center; color: transparent', '漢')],
    ['pseudo-elements that add nothing', 'R', `<style>*::before { content: " "; opacity: 0 } foreignObject::after { content: "a" }</style>${foreign('', red(''))}`],
    ['a filter on nothing', 'R', `<filter id="f" filterUnits="userSpaceOnUse"><feFlood flood-color="red"/></filter>${foreign('', '', 'width="1" height="1" filter="url(#f)"')}`],
    ['a hidden element, unless CSS shows it', 'R/.', foreign('', `<div hidden="">${red('')}</div><div hidden="" style="display: block">${red('')}</div>`)],
    ["the foreignObject's own frame", 'BBBBB./BGGGB./BGRGB./BGGGB./BBBBB.', foreign('', red(''), 'width="5" height="5" style="background: lime; border: 1px solid blue; padding: 1px"')],
    ['a border in parts', 'BBB/B.B/BBB', foreign('height: 1px; border: 1px dotted red; border-style: solid; border-color: blue')],
    ['borders that do not show', 'R', foreign('border: 0 dashed; caret-color: red; scrollbar-color: red blue', `<span style="border-color: blue; border-top: 2px blue">${red('border-width: 2px')}</span>`)],
    ["a flex item's automatic margins", '.../.R./...', foreign('display: flex; height: 100%', red('width: 1px; margin: auto'))],
    ['a span as a flex item', 'RR./RR.', foreign('display: flex', '<span style="background: red; padding: 1px"/><span/>')],
    ['a stretched item inside its margins', './R/R/.', foreign('display: flex; height: 100%', red('width: 1px; height: auto; margin: 1px 0'))],
    ['margins that collapse through an empty block', 'R/././R', foreign('', red('margin-bottom: 1px') + '<p style="margin: 2px"/><div/>' + red('margin-top: 1px'))],
    ['margins that collapse through an empty first block', './R/.', foreign('margin-top: 1px', '<div/>' + red('margin-top: 1px'))],
    ['a block in a center element', '.R.', foreign('', `<center>${red('width: 1px')}</center>`)],
    ['blocks that align moves, and text-align does not', '..R/R..', foreign('', `<div align="right">${red('width: 1px')}<div style="text-align: right">${red('width: 1px')}</div></div>`)],
    ['a style sheet', 'G', `<style>g div { background: lime }</style><g>${foreign('height: 1px')}</g>`],
    ['HTML rather than its alternative', 'R', `<switch>${foreign('', red(''))}<rect width="1" height="1"/></switch>`],
    ['the alternative to HTML that cannot be drawn', '#', `<switch>${foreign('', '<table/>')}<rect width="1" height="1"/></switch>`],
  ])('%s', async (_, expected, body) => {
    expect(await drawnLike(expected, body, OPTIONS)).toBe(expected);
  });
});

describe('lines', () => {
  const draw = async (body: string) => (await renderSvg(svgOf(`<g ${FONT}>${body}</g>`, 60, 80), OPTIONS)).data;
  const text = (x: number, y: number, words: string, attributes = '') =>
    `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;

  // prettier-ignore
  test.each([
    ['wrap at spaces and hyphens', foreign('', ' ab \n cd ef-ghi'), text(0, 19, 'ab cd') + text(0, 43, 'ef-') + text(0, 67, 'ghi')],
    ['do not wrap', foreign('white-space: nowrap', 'ab c def'), text(0, 19, 'ab c def')],
    ['break, and are centred', foreign('text-align: center; line-height: 30px', 'a<br/>bcd '), text(24, 22, 'a') + text(12, 52, 'bcd')],
    ['cut a long word', foreign('overflow-wrap: break-word', 'abcdefg'), text(0, 19, 'abcde') + text(0, 43, 'fg')],
    ['take their colour from color', foreign('color: red; fill: blue', 'a<b>b</b>'), text(0, 19, 'a<tspan font-weight="bold">b</tspan>', 'fill="red"')],
    ['shrink a cell to fit', foreign('display: table-cell; text-align: right', '<span><p style="margin: 0">ab<br/>c</p></span>'), text(0, 19, 'ab') + text(12, 43, 'c')],
    ["replace a tag's font size", foreign('', '<h1 style="font-size: 100%; font-weight: inherit; margin: 0">ab</h1>'), text(0, 19, 'ab')],
    ["replace a link's colour and line", foreign('color: red', '<a href="x" style="color: inherit; text-decoration: none">ab</a>'), text(0, 19, 'ab', 'fill="red"')],
    ['take a relative size from a font element', foreign('', '<font size="+2">ab</font>'), foreign('', '<span style="font-size: 24px">ab</span>')],
    ['take a colour without a hash from a font element', foreign('', '<font color="00aa00">ab</font>'), text(0, 19, 'ab', 'fill="#0a0"')],
    ['wrap after a hyphen before a digit', foreign('', 'ab-1234'), text(0, 19, 'ab-') + text(0, 43, '1234')],
    ['wrap at dashes and question marks', foreign('', 'abcde—fg–hij?klm'), text(0, 19, 'abcde') + text(0, 43, '—fg–') + text(0, 67, 'hij?') + text(0, 91, 'klm')],
    ['show a soft hyphen only where they wrap', foreign('', 'a&#173;bc&#173;de&#173;f'), text(0, 19, 'abc-') + text(0, 43, 'def')],
    ['move a long word down before they cut it', foreign('overflow-wrap: break-word', 'a bcd<span>efg</span>'), text(0, 19, 'a') + text(0, 43, 'bcdef') + text(0, 67, 'g')],
    ['count the last space under break-spaces', foreign('white-space: break-spaces; text-align: right', 'ab cd e'), text(24, 19, 'ab') + text(12, 43, 'cd e')],
    ['wrap as text-wrap says', foreign('white-space: nowrap', '<span style="text-wrap: wrap">abc def</span>'), text(0, 19, 'abc') + text(0, 43, 'def')],
    ['do not wrap as text-wrap-mode says', foreign('text-wrap-mode: nowrap', 'abc def'), text(0, 19, 'abc def')],
    ['have tab stops', foreign('white-space: pre; tab-size: 3', '<span>a\tb\ncd\te</span>'), text(0, 19, 'a') + text(36, 19, 'b') + text(0, 43, 'cd') + text(36, 43, 'e')],
    ['start at the right if their first letter says so', foreign('', '<div dir="auto">ب!</div>'), text(36, 19, '!') + text(48, 19, 'ب')],
    ['hold an inline block', foreign('', 'a<span style="display: inline-block; padding: 6px">b</span>'), text(0, 25, 'a') + text(18, 25, 'b')],
  ])('%s', async (_, html, plain) => {
    const [actual, expected] = [await draw(html), await draw(plain)];
    expect(expected.some(Boolean)).toBe(true);
    // A position that is summed in another order can move one sample of the sixteen.
    expect(actual.filter((byte, at) => at % 4 === 3 && Math.abs(byte - expected[at]) > 17)).toHaveLength(0);
    expect(actual.filter((byte, at) => expected[at | 3] === 255 && at % 4 < 3 && byte !== expected[at])).toHaveLength(0);
  });
});

test.each([
  ['<img>: this element cannot be drawn', foreign('', '<img src="a.png"/>')],
  ["'float: left'", foreign('float: left', 'a')],
  ["'display: grid'", foreign('display: grid', 'a')],
  ["'background: conic-gradient(red, blue)'", foreign('background: conic-gradient(red, blue)')],
  ["'transform: scale(2)'", foreign('transform: scale(2)', 'a')],
  ["'box-shadow: 0 0 9px red'", foreign('color: transparent; box-shadow: 0 0 9px red')],
  ["'content: url(a.png)'", foreign('content: url(a.png)')],
  [`'content: "b"'`, `<style>div::before { content: "b" } div:after { content: "" }</style>${foreign('', 'a')}`],
  ["'display: list-item'", foreign('display: list-item')],
  ["'text-emphasis: filled red'", foreign('color: transparent; text-emphasis: filled red', 'a')],
  ["'border: 1px dashed'", foreign('', '', 'width="9" height="9" style="border: 1px dashed"')],
  ["'border-top: 1px solid red'", foreign('border: 1px solid red; border-left: none')],
  ['more than one flex item', foreign('display: flex', red('') + red(''))],
])('an error says %s', async (reason, body) => {
  await expect(renderSvg(svgOf(body), OPTIONS)).rejects.toThrow(reason);
});
