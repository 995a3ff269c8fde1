import { expect, test } from 'vitest';
import { Animation, EASINGS, Group, translation } from '../../src/scene/index.js';

test('values are interpolated, held and looped', () => {
  const seen: number[] = [];
  const keyframes = [
    { time: 1, value: 10 },
    { time: 3, value: 20, easing: EASINGS.hold },
    { time: 4, value: 0 },
  ];
  const animation = new Animation({ loop: true }).number(keyframes, (value) => seen.push(value));
  for (const time of [0, 2, 3.9, 6, -2]) animation.seek(time);
  expect(seen).toEqual([10, 15, 20, 15, 15]);
});

test('a list is interpolated by its elements', () => {
  let colour: number[] = [];
  new Animation()
    .list(
      [
        { time: 0, value: [0, 8] },
        { time: 4, value: [4, 0] },
      ],
      (value) => (colour = value),
    )
    .seek(1);
  expect(colour).toEqual([1, 6]);
});

test('a pose turns about its pivot on top of the transform, each channel by its own keyframes', () => {
  const node = new Group([], { transform: translation(100, 0) });
  const poses = [
    { time: 0, angle: 0, opacity: 1 },
    { time: 1, scale: 2 },
    { time: 2, angle: 180, opacity: 0 },
  ];
  new Animation().pose(node, poses, { x: 1, y: 0 }).seek(1);
  expect([node.transform.map((value) => value + 0), node.opacity]).toEqual([[0, 2, -2, 0, 101, -2], 0.5]);
});

test('easing is symmetric where its curve is, and keyframes must be in order', () => {
  expect(EASINGS.easeInOut(0.25) + EASINGS.easeInOut(0.75)).toBeCloseTo(1, 4);
  expect(EASINGS.easeIn(0.5)).toBeCloseTo(0.3154, 3);
  expect(() => new Animation().pose(new Group(), [{ time: 2 }, { time: 1 }])).toThrow('in order of time');
});
