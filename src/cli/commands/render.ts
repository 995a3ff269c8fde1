/** `queenvg render`: draws an input to a PNG file. */
import type { Command } from 'commander';
import { createContext } from '../../index.js';
import { writeOutput } from '../files.js';
import { pngFileName } from '../flag-values.js';
import { addFrameFlags, prepareFrame, type FrameFlags } from '../frame.js';
import { printJson } from '../terminal.js';

interface RenderFlags extends FrameFlags {
  readonly output: string;
  readonly json?: boolean;
}

const MORE_HELP = `
Example:
  queenvg render tiger -o tiger.png --width 640 --height 480 --fit width`;

export function define(command: Command): void {
  command.description('draw a picture to a PNG file').requiredOption('-o, --output <file>', 'the PNG', pngFileName);
  addFrameFlags(command)
    .option('--json', 'print the size, the wall-clock time and the work items that each core ran')
    .addHelpText('after', MORE_HELP)
    .action(render);
}

async function render(input: string, flags: RenderFlags): Promise<void> {
  const { output, quality, machine } = flags;
  const frame = await prepareFrame(input, flags);
  const { width, height } = frame.contextOptions;

  const start = process.hrtime.bigint();
  const vg = createContext(frame.contextOptions);
  frame.draw(vg);
  const wallMilliseconds = Number(process.hrtime.bigint() - start) / 1e6;
  const { workItemsPerCore } = vg.statistics();
  const png = vg.toPng();
  vg.close();

  await writeOutput(output, png);
  if (flags.json) {
    const cores = workItemsPerCore.length;
    printJson({ input, output, width, height, quality, machine, cores, wallMilliseconds, workItemsPerCore });
  } else if (process.stderr.isTTY) {
    console.error(`Wrote ${output} (${width}x${height})`);
  }
}
