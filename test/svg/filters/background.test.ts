import { expect, test } from 'vitest';
import { drawnLike } from '../../support/letters.js';

const RED = '<rect width="1" height="1" fill="red"/>';
const BLUE = '<rect x="1" width="1" height="1" fill="blue"/>';
const NEW = '<g enable-background="new">';
const SHIFTER = '<g filter="url(#f)"/>';
const filter = (input) =>
  `<filter id="f" filterUnits="userSpaceOnUse" x="0" y="0" width="4" height="1"><feOffset in="${input}" dx="2"/></filter>`;

// prettier-ignore
test.each([
  ['is what was drawn before', 'RBR.', `${NEW}${RED}${SHIFTER}${BLUE}</g>`],
  ['is empty unless it is enabled', 'R...', RED + SHIFTER],
  ['is empty with a region that has no area', 'R...', `<g enable-background="new 0 0 0 1">${RED}${SHIFTER}</g>`],
  ['starts at the nearest container that enables it', 'RB.B', `${NEW}${RED}${NEW}${BLUE}${SHIFTER}</g></g>`],
  ['shows through the layers on the way', 'RBRB', `${NEW}${RED}<g opacity=".9999">${BLUE}${SHIFTER}</g></g>`],
  ['is taken in the mirrored space of its reader', 'R..R', `${NEW}<rect x="3" width="1" height="1" fill="red"/><g transform="matrix(-1 0 0 1 4 0)"><filter id="m" href="#f"><feOffset in="BackgroundImage" dx="3"/></filter><g filter="url(#m)"/></g></g>`],
])('BackgroundImage %s', async (_, expected, body) => {
  expect(await drawnLike(expected, filter('BackgroundImage') + body)).toBe(expected);
});

test('BackgroundAlpha is black', async () => {
  expect(await drawnLike('R.#.', `${filter('BackgroundAlpha')}${NEW}${RED}${SHIFTER}</g>`)).toBe('R.#.');
});

test('a background that nothing reads isolates nothing', async () => {
  const body = `${RED}${NEW}<rect width="1" height="1" fill="blue" style="mix-blend-mode: multiply"/></g>`;
  expect(await drawnLike('#', body)).toBe('#');
});
