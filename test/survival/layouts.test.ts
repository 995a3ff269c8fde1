// A mutated wall layout gives every pixel to a server, or is refused with a message that names the cause and holds no token.
import { expect, test } from 'vitest';
import { covers, without } from '../../src/driver/rects.js';
import { layoutOf, planWall } from '../../src/remote/wall/layout.js';
import { Dice, seeds } from './seeds.js';

const tile = (x, y, url) => ({ url: `${url}?token=hush`, x, y, width: 192, height: 108 });
const LAYOUT = JSON.stringify({
  width: 500,
  height: 400,
  tiles: [tile(0, 0, 'ws://127.0.0.1:7460/'), tile(200, 5, 'wss://[::1]/'), tile(90, 120, 'unix:///run/a%20b.sock')],
});
const VALUES = '0 1 37 300 -1 0.5 16383 16384 1e38 1e999 null true "7" "" [] {} [null] {"toString":1} NaN'.split(' ');

function mutate(dice: Dice, text: string) {
  const [pattern, replacement] = dice.pick([
    [/(?<=":)\d+/g, String(dice.whole(1, 200))],
    [/(?<=":)(\d+|"[^"]*")/g, dice.pick(VALUES)],
    [/\{"url[^}]*\}|"\w+":\d+,/g, dice.pick(['', ...VALUES])],
    [/./g, dice.pick(['', '%', ',', '"', '\n', String.fromCharCode(dice.whole(0, 255))])],
  ]);
  const { index, 0: old } = dice.pick([...text.matchAll(pattern)]);
  return text.slice(0, index) + replacement + text.slice(index + old.length);
}

test.each(seeds(100))('a mutated layout: seed %i', (seed) => {
  const dice = new Dice(seed);
  let text = mutate(dice, LAYOUT);
  if (dice.chance(0.3)) text = mutate(dice, text);
  let plan;
  try {
    plan = planWall(layoutOf(Buffer.from(text)));
  } catch (error) {
    expect(String(error)).toMatch(/^RangeError: (a layout|tiles\[\d\][.\w]*|width|height) (must|is|has) /);
    expect(String(error)).not.toContain('hush');
    return;
  }
  const whole = { x: 0, y: 0, width: plan.width, height: plan.height };
  let unheld = [whole];
  for (const { held, shown } of plan.shares) {
    expect(covers(whole, held) && covers(held, shown)).toBe(true);
    unheld = unheld.flatMap((part) => without(part, held));
  }
  expect(unheld).toEqual([]);
});
