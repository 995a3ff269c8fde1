/** How the frame rates move with the parameters that the accelerator paper leaves out. */
import { MACHINES } from '../../gpgpu-sim/machine.js';
import { fixed, times } from '../document.js';
import { framesPerSecond } from '../studies/frame.js';
import type { Bench } from '../studies/variation.js';
import type { Finding } from './frame-rates.js';
import { ACCELERATOR } from './published.js';

const ASSUMED = [
  'pipelineDepth',
  'divideSlots',
  'gmbSlots',
  'busBytes',
  'busSetupCycles',
  'memoryLatency',
  'launchCycles',
] as const;

export function assumptions(bench: Bench): Finding {
  const changes = [
    { parameter: 'cores', value: MACHINES.paper.cores },
    { parameter: 'cores', value: ACCELERATOR.baselineCores },
    ...ASSUMED.flatMap((parameter) =>
      [0.5, 2].map((factor) => ({ parameter, value: factor * MACHINES.paper[parameter] })),
    ),
  ];
  const rows = bench.each('Assumptions', changes, ({ parameter, value }) => ({
    parameter,
    value,
    streamedFps: framesPerSecond(bench.time({ schedule: 'streamed', [parameter]: value })),
    residentFps: framesPerSecond(bench.time({ schedule: 'resident', [parameter]: value })),
  }));
  const [unchanged] = rows;
  const labelOf = (row: typeof unchanged): string => (row === unchanged ? 'none' : `${row.parameter} ${row.value}`);
  return {
    figures: { assumptions: rows },
    sections: [
      {
        heading: 'Each assumed parameter halved and doubled',
        table: [
          ['Change', 'streamed fps', 'Against the paper', 'resident fps', 'Against the paper', 'Against streamed'],
          ...rows.map((row) => [
            labelOf(row),
            ...[row.streamedFps, row.residentFps].flatMap((fps) => [fixed(fps), times(fps / ACCELERATOR.fps)]),
            times(row.residentFps / row.streamedFps),
          ]),
        ],
        notes: [
          `The paper's board has 7 cores, but it describes its baseline as 48 scanlines at once, which is ${ACCELERATOR.baselineCores}.`,
        ],
        exhibits: (['streamed', 'resident'] as const).map((schedule) => ({
          caption: schedule,
          kind: 'bars',
          x: 'Frames a second',
          bars: rows.map((row) => ({ label: labelOf(row), series: schedule, value: row[`${schedule}Fps`] })),
        })),
      },
    ],
  };
}
