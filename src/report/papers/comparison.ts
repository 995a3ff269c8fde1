/** The whole comparison with the papers. */
import { MACHINES } from '../../gpgpu-sim/machine.js';
import type { Report } from '../document.js';
import { machineSection } from '../studies/frame.js';
import { runSweep, sweepSection } from '../studies/sweep.js';
import type { Bench } from '../studies/variation.js';
import { assumptions } from './assumptions.js';
import { type Finding, frameRates } from './frame-rates.js';
import { gains } from './gains.js';
import { localFrameBuffers } from './local-frame-buffers.js';

const CORES = { parameter: 'cores', values: [1, 2, 4, 7, 12, 16] } as const;

function scaling(papersFrame: Bench, largeFrame: Bench): Finding {
  const small = runSweep(papersFrame, CORES, ['resident', 'streamed']);
  const large = runSweep(largeFrame, CORES, ['resident']);
  const notes = [
    'The paper says that more cores gave it little. streamed has three barriers for each path, and most paths have ' +
      'fewer scanlines than 16 cores have threads.',
  ];
  return {
    figures: { scaling: { '640x480': small.points, '1920x1080': large.points } },
    sections: [{ ...sweepSection('More cores', small), notes }, sweepSection('More cores, at 1920x1080', large)],
  };
}

/** Both benches draw the Tiger on the `paper` machine: one at the paper's 640x480, and one at 1920x1080. */
export function compareWithPapers(papersFrame: Bench, largeFrame: Bench): Report {
  const findings = [
    frameRates(papersFrame),
    gains(papersFrame),
    localFrameBuffers(papersFrame),
    scaling(papersFrame, largeFrame),
    assumptions(papersFrame),
  ];
  return {
    title: "The Tiger at 640x480 on the papers' machine, simulated",
    sections: [...findings.flatMap(({ sections }) => sections), machineSection(MACHINES.paper)],
    figures: Object.fromEntries(findings.flatMap(({ figures }) => Object.entries(figures))),
  };
}
