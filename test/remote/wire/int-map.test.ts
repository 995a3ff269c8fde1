import { expect, test } from 'vitest';
import { ABSENT, IntMap } from '../../../src/remote/wire/int-map.js';
import { Random } from '../../support/scenes.js';

test('it agrees with a Map as keys come and go', () => {
  const random = new Random(5);
  for (const count of [12, 60, 900]) {
    const keys = Array.from({ length: count }, () => random.between(-(2 ** 31), 2 ** 31) | 1);
    const [map, model] = [new IntMap(), new Map()];
    for (let step = 0; step < 5000; step++) {
      const key = random.pick(keys);
      if (model.delete(key)) map.delete(key);
      else for (const each of [map, model]) each.set(key, step);
      if (step % 100 === 0)
        expect(keys.map((each) => map.get(each))).toEqual(keys.map((each) => model.get(each) ?? ABSENT));
    }
    expect(map.get(0)).toBe(ABSENT);
  }
});
