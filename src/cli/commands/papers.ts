/** `queenvg papers`: sets the simulated figures beside those of the papers that the machine comes from. */
import type { Command } from 'commander';
import { loadSimulator, MACHINES } from '../../index.js';
import { compareWithPapers } from '../../report/papers/comparison.js';
import type { Bench } from '../../report/studies/variation.js';
import { prepareFrame } from '../frame.js';
import type { LayoutFlags } from '../layout.js';
import { addReportFlags, deliver, type ReportFlags } from '../reporting.js';
import { benchFor } from '../timed-frame.js';

const MORE_HELP = `
It times about 65 frames, which takes a minute or two.

Example:
  queenvg papers --html papers.html`;

export function define(command: Command): void {
  addReportFlags(command.description("set the simulated Tiger's figures beside the papers'"))
    .addHelpText('after', MORE_HELP)
    .action(papers);
}

async function tigerBench(layout: LayoutFlags): Promise<Bench> {
  const frame = await prepareFrame('tiger', { ...layout, quality: 'better', machine: MACHINES.paper.name });
  return benchFor(frame, await loadSimulator());
}

async function papers(flags: ReportFlags): Promise<void> {
  const papersFrame = await tigerBench({ width: 640, height: 480, fit: 'width' });
  const largeFrame = await tigerBench({ width: 1920, height: 1080, fit: 'width' });
  await deliver(compareWithPapers(papersFrame, largeFrame), flags);
}
