/** `queenvg farm`: spreads a batch of SVG files over machines, through a NATS JetStream work queue. */
import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { MAX_REGION_SIDE } from '../../driver/renderer.js';
import { MAX_CORES } from '../../gpgpu-sim/machine.js';
import type { PictureOptions, Queue } from '../../remote/farm/queue.js';
import type { BatchFile } from '../../remote/farm/submitter.js';
import { planJobs } from '../batch/plan.js';
import { parseCssColour } from '../colour.js';
import { makeFolder, readInput, writeOutput } from '../files.js';
import { wholeNumber } from '../flag-values.js';
import { interruption } from '../interruption.js';
import { ExitCode, printError, printJson } from '../terminal.js';

interface WorkFlags {
  readonly nats: string;
  readonly hostThreads?: number;
  readonly maxSeconds: number;
}

interface SubmitFlags extends PictureOptions {
  readonly nats: string;
  readonly output: string;
  readonly json?: boolean;
}

const NATS_PACKAGES = '@nats-io/transport-node, @nats-io/jetstream and @nats-io/obj';

const MORE_HELP = `
Example:
  nats-server --jetstream --addr 127.0.0.1 &
  queenvg farm work &
  queenvg farm submit icons -o pictures --width 512`;

export function define(command: Command): void {
  const side = wholeNumber(1, MAX_REGION_SIDE);
  const nats = (): Option =>
    new Option('--nats <url>', 'the NATS server').env('NATS_URL').default('nats://127.0.0.1:4222');
  command.description('spread a batch of SVG files over machines').addHelpText('afterAll', MORE_HELP);
  command
    .command('work')
    .description('draw files from the queue until stopped')
    .addOption(nats())
    .option('--host-threads <count>', "real threads that draw (default: the host's)", wholeNumber(1, MAX_CORES))
    .option('--max-seconds <seconds>', 'the longest that one file may take', wholeNumber(1, 86_400), 300)
    .action(runWorker);
  command
    .command('submit')
    .description('put files on the queue, and gather their PNGs')
    .argument('<inputs...>', 'SVG files, or folders of them')
    .requiredOption('-o, --output <folder>', 'where the PNGs go')
    .option('--width <pixels>', "each picture's width (default: in proportion, or the file's own)", side)
    .option('--height <pixels>', "each picture's height (default: likewise)", side)
    .option('--background <colour>', 'a CSS colour to go behind each')
    .option('--lenient', 'leave out what cannot be drawn, with a warning')
    .addOption(nats())
    .option('--json', 'print the files that were written and those that failed')
    .action(submit);
}

async function withQueue(url: string, use: (queue: Queue, signal: AbortSignal) => Promise<void>): Promise<void> {
  const { openQueue } = await import('../../remote/farm/queue.js').catch((cause: unknown) => {
    throw new Error(`the farm needs the optional packages ${NATS_PACKAGES}`, { cause });
  });
  const queue = await openQueue(url);
  const stop = new AbortController();
  void interruption().then(() => stop.abort());
  try {
    await use(queue, stop.signal);
  } finally {
    await queue.connection.close();
  }
}

function runWorker({ nats, hostThreads, maxSeconds }: WorkFlags): Promise<void> {
  return withQueue(nats, async (queue, signal) => {
    const { work } = await import('../../remote/farm/worker.js');
    const onJob = (fileName: string): void => console.log(`Drawing ${JSON.stringify(fileName)}`);
    await work(queue, { hostThreads, mostSeconds: maxSeconds, signal, onJob, onTrouble: printError });
  });
}

async function submit(inputs: string[], flags: SubmitFlags): Promise<void> {
  const { width, height, background, lenient } = flags;
  if (background !== undefined) await parseCssColour(background);
  const { jobs, faults } = await planJobs(inputs, { outDir: flags.output });
  if (faults.length > 0) throw new Error(faults[0]);
  const files = jobs.map(({ input, output }) => batchFile(input, output));
  const written: string[] = [];
  const failed: { input: string; error: string }[] = [];
  await withQueue(flags.nats, async (queue, signal) => {
    const { submitBatch } = await import('../../remote/farm/submitter.js');
    await submitBatch(queue, files, {
      picture: { width, height, background, lenient },
      signal,
      onDone({ name }, error) {
        if (error === undefined) {
          written.push(name);
        } else {
          failed.push({ input: name, error });
          printError(error);
        }
      },
      onStall: () => printError('still waiting; is `queenvg farm work` running?'),
    });
  });
  if (flags.json) printJson({ written, failed });
  else console.log(`Wrote ${written.length} of ${files.length} pictures to ${flags.output}`);
  if (written.length < files.length) process.exitCode = ExitCode.failure;
}

function batchFile(input: string, output: string): BatchFile {
  return {
    name: input,
    read: () => readInput(input, (bytes) => bytes),
    async write(png, warnings) {
      warnings.forEach((warning) => printError(warning));
      makeFolder(dirname(output));
      await writeOutput(output, png);
    },
  };
}
