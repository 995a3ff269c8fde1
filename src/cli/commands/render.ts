/** `queenvg render`: draws inputs to PNG files. */
import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { runJobs } from '../batch/crew.js';
import type { Figures, Outcome } from '../batch/job.js';
import { type Destination, type Job, planJobs } from '../batch/plan.js';
import { parseCssColour } from '../colour.js';
import { makeFolder, writeOutput } from '../files.js';
import { pngFileName } from '../flag-values.js';
import { addFrameFlags, type FrameFlags } from '../frame.js';
import { KNOWN_INPUTS } from '../inputs/input.js';
import { openMachine } from '../machine-file.js';
import { ExitCode, isWatched, printError, printJson, printWarnings } from '../terminal.js';

interface RenderFlags extends FrameFlags, Destination {
  readonly json?: boolean;
}

const MORE_HELP = `
A batch goes on past a file that fails, and then exits with ${ExitCode.failure}. An SVG file may link to files under the
working folder, or under its own folder if it lies elsewhere. A picture that is larger than a surface is drawn in
tiles, and written as it is drawn.

Examples:
  queenvg render tiger -o tiger.png --width 640 --height 480 --fit width
  queenvg render icons 'logos/**/*.svg' --out-dir png --scale 2
  queenvg render - -o /dev/stdout < chart.svg > chart.png`;

export function define(command: Command): void {
  command
    .description('draw pictures to PNG files')
    .argument('<inputs...>', `what to draw: ${KNOWN_INPUTS}, or folders and patterns of SVG files`)
    .addOption(new Option('-o, --output <file>', 'the PNG of one input').argParser(pngFileName).conflicts('outDir'))
    .option('--out-dir <folder>', 'where each input goes as NAME.png, in the same subfolders');
  addFrameFlags(command)
    .option('--json', 'print the size, the wall-clock time and the work items that each core ran')
    .addHelpText('after', MORE_HELP)
    .action(render);
}

async function render(names: string[], flags: RenderFlags): Promise<void> {
  const { output, outDir, json } = flags;
  if ((output ?? outDir) === undefined)
    throw new Error('say where to write, with --output <file> or --out-dir <folder>');
  // A bad flag is reported once, not for every file.
  openMachine(flags.machine);
  if (flags.background !== undefined) await parseCssColour(flags.background);
  const { jobs, faults } = await planJobs(names, flags);
  if (outDir !== undefined && jobs.length > 0) makeFolder(outDir);
  faults.forEach(printError);

  const bar = jobs.length > 1 && isWatched() && (await import('../progress.js')).startBar('Drawing', jobs.length);
  const written = new Map<Job, Figures>();
  const errors = [...faults];
  const threads = await runJobs(jobs, flags, async (job, drawn) => {
    const outcome = await save(job, drawn, outDir !== undefined);
    if (bar && ('error' in outcome || outcome.figures.warnings.length > 0)) process.stderr.write('\r\x1b[K');
    if ('error' in outcome) {
      errors.push(outcome.error);
      printError(outcome.error);
    } else {
      written.set(job, outcome.figures);
      printWarnings(outcome.figures.warnings);
    }
    if (bar) bar.increment();
  });
  if (bar) bar.stop();

  if (errors.length > 0) process.exitCode = ExitCode.failure;
  const pictures = jobs.flatMap((job) => (written.has(job) ? { ...job, ...written.get(job) } : []));
  if (outDir !== undefined) {
    if (json) printJson({ threads, pictures, errors });
    else if (isWatched()) console.error(`Wrote ${pictures.length} of ${jobs.length} pictures to ${outDir}`);
  } else if (pictures.length > 0) {
    if (json) printJson(pictures[0]);
    else if (isWatched()) console.error(`Wrote ${output} (${pictures[0].width}x${pictures[0].height})`);
  }
}

async function save({ output }: Job, outcome: Outcome, makesFolders: boolean): Promise<Outcome> {
  if ('error' in outcome) return outcome;
  try {
    if (makesFolders) makeFolder(dirname(output));
    await writeOutput(output, outcome.png);
    return outcome;
  } catch (error) {
    return { error: (error as Error).message };
  }
}
