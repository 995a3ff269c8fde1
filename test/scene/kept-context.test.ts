import { expect, test } from 'vitest';
import { processMemory } from '../../src/gpgpu-sim/memory.js';
import { renderSvg } from '../../src/index.js';

const SHAPE = '<path d="M2 2H20L9 21z"';
/** Between them, these set every parameter that a scene does. */
const BODIES = [
  '',
  `${SHAPE}/>`,
  `${SHAPE} fill-rule="evenodd" shape-rendering="crispEdges" stroke="red" stroke-dasharray="3 1" stroke-linecap="round"/>`,
  `<radialGradient id="g" fr=".1"><stop/><stop offset="1" stop-color="red"/></radialGradient>${SHAPE} stroke="url(#g)"/>`,
  `<pattern id="p" width=".3" height=".3"><circle r="3"/></pattern>${SHAPE} fill="url(#p)" transform="rotate(9)"/>`,
  `<mask id="m"><circle r="16" fill="#ccc"/></mask>${SHAPE} mask="url(#m)" opacity=".5"/>`,
  `<svg width="9" height="9">${SHAPE} fill="red"/></svg>${SHAPE} fill="#08f" style="mix-blend-mode: screen"/>`,
  `<filter id="f"><feFlood flood-color="red"/><feComposite in2="SourceAlpha" operator="in"/></filter>${SHAPE} filter="url(#f) blur(1px)"/>`,
];

const draw = async (body, options = {}) =>
  Buffer.from((await renderSvg(`<svg width="24" height="24">${body}</svg>`, options)).data);
const drawAnotherSize = () => draw('', { width: 1 });

test('a picture does not depend on those of its size that came before', async () => {
  for (const body of BODIES) {
    await drawAnotherSize();
    const expected = await draw(body);
    for (const before of BODIES) {
      await draw(before, { background: 'lime' });
      expect((await draw(body)).equals(expected), `${body} after ${before}`).toBe(true);
    }
  }
});

test('pictures of one size take no more device memory as they go on, and another size gives it back', async () => {
  const { system } = processMemory();
  const drawAll = async (times) => {
    for (let i = 0; i < times; i++) for (const body of BODIES) await draw(body);
    return system.freeBytes;
  };
  await draw('', { width: 2 });
  const free = system.freeBytes;
  const settled = await drawAll(5);
  expect(await drawAll(300)).toBe(settled);
  await drawAnotherSize();
  expect(system.freeBytes).toBe(free);
});

test('bad options are refused after good ones, and each time', async () => {
  await draw('');
  await draw('');
  for (let i = 0; i < 3; i++) await expect(draw('', { cores: 0 })).rejects.toThrow(RangeError);
});
