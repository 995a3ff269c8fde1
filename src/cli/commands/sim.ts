/** `queenvg sim`: times one frame on a simulated machine. */
import type { Command } from 'commander';
import { loadSimulator } from '../../index.js';
import { asText } from '../../report/document.js';
import { perfettoTrace } from '../../report/perfetto.js';
import { causeSection, frameSection, framesPerSecond, stageSection } from '../../report/timing-tables.js';
import { writeOutput } from '../files.js';
import { pngFileName } from '../flag-values.js';
import { prepareFrame } from '../frame.js';
import { printJson } from '../terminal.js';
import { addTimedFlags, optionsOn, type TimedFlags, timeFrame, withParameters } from '../timed-frame.js';

interface SimFlags extends TimedFlags {
  readonly output?: string;
  readonly trace?: string;
  readonly json?: boolean;
}

const MORE_HELP = `
Example:
  queenvg sim tiger --machine paper --width 640 --height 480 --fit width`;

export function define(command: Command): void {
  addTimedFlags(command.description('count the cycles of one frame on a simulated machine'))
    .option('-o, --output <file>', 'write the picture as a PNG', pngFileName)
    .option('--trace <file>', 'write a timeline that Perfetto opens')
    .option('--json', 'print the figures as JSON')
    .addHelpText('after', MORE_HELP)
    .action(sim);
}

async function sim(input: string, flags: SimFlags): Promise<void> {
  const frame = await prepareFrame(input, flags);
  const machine = withParameters(frame.contextOptions.machine, flags);
  const options = optionsOn(machine, frame);
  const simulator = await loadSimulator({ timeline: flags.trace !== undefined });
  let png: Uint8Array = new Uint8Array();
  const { timing, wallSeconds } = timeFrame(frame, options, simulator, (vg) => {
    if (flags.output !== undefined) png = vg.toPng();
  });
  const { timeline, ...figures } = timing;
  const { width, height } = options;
  if (flags.output !== undefined) await writeOutput(flags.output, png);
  if (flags.trace !== undefined && timeline)
    await writeOutput(flags.trace, Buffer.from(perfettoTrace(timeline, machine)));
  if (flags.json) printJson({ input, width, height, fps: framesPerSecond(timing), ...figures, wallSeconds });
  else
    console.log(
      asText(`${input} at ${width}x${height}`, [frameSection(timing), stageSection(timing), causeSection(timing)]),
    );
}
