import { expect, test } from 'vitest';
import { prepareFrame } from '../../src/cli/frame.js';
import { benchFor } from '../../src/cli/timed-frame.js';
import { loadSimulator } from '../../src/index.js';
import { asText } from '../../src/report/document.js';
import { asHtml } from '../../src/report/page.js';
import { compareWithPapers } from '../../src/report/papers/comparison.js';

test('the comparison works its figures out from the frames that it times', async () => {
  const frame = await prepareFrame('tiger', {
    width: 40,
    height: 8,
    fit: 'width',
    quality: 'faster',
    machine: 'paper',
  });
  const bench = benchFor(frame, await loadSimulator());
  const report = compareWithPapers(bench, bench);

  const streamed = bench.time({ schedule: 'streamed' });
  const baseline = bench.time({ schedule: 'streamed', dualPhase: false, prefetch: false, batching: false });
  expect(report.figures).toMatchObject({
    fps: { paper: 2.14, streamed: expect.closeTo(100e6 / streamed.cycles, 6) },
    gainPercent: { paper: { all: 14.2 }, simulated: { all: 100 * (baseline.cycles / streamed.cycles - 1) } },
  });
  expect(asText(report)).not.toMatch(/NaN|undefined|Infinity/);
  expect(asHtml(report).match(/<figcaption/g)).toHaveLength(
    report.sections.flatMap(({ exhibits = [] }) => exhibits).length,
  );
});
