/** `queenvg sim`: times one frame on a simulated machine. */
import type { Command } from 'commander';
import { encodePng } from '../../codec/png.js';
import { type ContextOptions, loadSimulator } from '../../index.js';
import { perfettoTrace } from '../../report/perfetto.js';
import { frameSections, framesPerSecond } from '../../report/studies/frame.js';
import { drawOnce } from '../draw-once.js';
import { writeOutput } from '../files.js';
import { pngFileName } from '../flag-values.js';
import { type Frame, prepareFrame } from '../frame.js';
import { withProgress } from '../progress.js';
import { addReportFlags, checkOutputs, deliver, type ReportFlags } from '../reporting.js';
import { addTimedFlags, optionsFor, type TimedFlags, timeFrame } from '../timed-frame.js';

interface SimFlags extends TimedFlags, ReportFlags {
  readonly output?: string;
  readonly trace?: string;
}

const MORE_HELP = `
Example:
  queenvg sim tiger --machine paper --schedule streamed --width 640 --height 480 --fit width`;

export function define(command: Command): void {
  addTimedFlags(command.description('count the cycles of one frame on a simulated machine'))
    .option('-o, --output <file>', 'write the picture as a PNG', pngFileName)
    .option('--trace <file>', 'write a timeline that Perfetto opens');
  addReportFlags(command).addHelpText('after', MORE_HELP).action(sim);
}

/** The fast build runs the same work items, in a small part of the time. */
function countWorkItems(frame: Frame, options: ContextOptions): number {
  return drawOnce(frame, options, (vg) => vg.statistics().workItemsPerCore.reduce((sum, items) => sum + items));
}

async function sim(input: string, flags: SimFlags): Promise<void> {
  const { output, trace, html, schedule } = flags;
  const frame = await prepareFrame(input, flags);
  checkOutputs([output, trace, html], [input, flags.machine, ...(frame.linkedFiles ?? [])]);
  const options = optionsFor(frame, flags);
  const { width, height, machine } = options;
  const { timing, image } = await withProgress(
    'Timing',
    () => countWorkItems(frame, options),
    async (onWorkItem) => {
      const simulator = await loadSimulator({ timeline: (trace ?? html) !== undefined, onWorkItem });
      return timeFrame(frame, options, simulator, (report, vg) => ({
        timing: report,
        image: { width, height, data: (output ?? html) === undefined ? new Uint8Array() : vg.toRgba() },
      }));
    },
  );

  const { timeline, ...figures } = timing;
  const report = {
    title: `${input} at ${width}x${height}: ${schedule} schedule, ${machine.cores}-core ${machine.name} machine`,
    sections: frameSections(timing, image),
    figures: { input, width, height, schedule, cores: machine.cores, fps: framesPerSecond(timing), ...figures },
  };
  await deliver(report, flags);
  if (output !== undefined) await writeOutput(output, encodePng(image));
  if (trace !== undefined && timeline) await writeOutput(trace, Buffer.from(perfettoTrace(timeline, machine)));
}
