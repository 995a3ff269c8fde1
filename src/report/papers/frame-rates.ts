/** The three schedules' frame rates beside the accelerator paper's. */
import { SCHEDULES } from '../../driver/schedules/options.js';
import { count, fixed, percent, type Report, times } from '../document.js';
import { causeBars, framesPerSecond } from '../studies/frame.js';
import type { Bench } from '../studies/variation.js';
import { ACCELERATOR } from './published.js';

export type Finding = Omit<Report, 'title'>;

export function frameRates(bench: Bench): Finding {
  const runs = bench.each('Schedules', SCHEDULES, (schedule) => {
    const timing = bench.time({ schedule });
    return { schedule, timing, fps: framesPerSecond(timing) };
  });
  const streamed = runs[SCHEDULES.indexOf('streamed')];
  const bars = [{ schedule: 'the paper', fps: ACCELERATOR.fps }, ...runs].map(({ schedule, fps }) => ({
    label: schedule,
    series: 'fps',
    value: fps,
  }));
  return {
    figures: {
      fps: { paper: ACCELERATOR.fps, ...Object.fromEntries(runs.map(({ schedule, fps }) => [schedule, fps])) },
    },
    sections: [
      {
        heading: 'Frames a second',
        table: [
          [
            'Schedule',
            'fps',
            'Against the paper',
            'Against streamed',
            'Cycles',
            'Instructions',
            'Bus bytes',
            'Issuing',
          ],
          ['the paper', fixed(ACCELERATOR.fps), times(1), times(ACCELERATOR.fps / streamed.fps), '-', '-', '-', '-'],
          ...runs.map(({ schedule, timing, fps }) => [
            schedule,
            fixed(fps),
            times(fps / ACCELERATOR.fps),
            times(fps / streamed.fps),
            count(timing.cycles),
            count(timing.instructions),
            count(timing.busBytesRead + timing.busBytesWritten),
            percent(timing.causes.issue, timing.cycles * timing.machine.cores),
          ]),
        ],
        notes: [
          "streamed is the algorithm of Lee, Park and Lee (2011). Its instructions are WebAssembly's, not their board's, and " +
            'the paper leaves out the figures that are marked as assumed below, so a close match is partly luck. ' +
            'resident keeps a tile in the LMB through all the draws, and visits only the columns that a path covers.',
        ],
        exhibits: [
          { caption: 'Simulated, but for the paper', kind: 'bars', x: 'Frames a second', bars },
          {
            caption: 'Where the cycles go',
            ...causeBars(runs.map(({ schedule, timing }) => [schedule, timing.causes])),
          },
        ],
      },
    ],
  };
}
