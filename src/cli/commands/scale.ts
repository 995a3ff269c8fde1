/** `queenvg scale`: how the simulated frame rate moves with the number of cores, or with any other parameter. */
import { type Command, InvalidArgumentError } from 'commander';
import { MAX_LFB_BYTES, SCHEDULES } from '../../driver/schedules/options.js';
import { MAX_CORES, type Parameter, PARAMETERS } from '../../gpgpu-sim/machine-parameters.js';
import { HOST_PARALLELISM } from '../../gpgpu-sim/workers.js';
import { loadSimulator } from '../../index.js';
import { machineSection } from '../../report/studies/frame.js';
import { measureWallTime, type WallTime, wallTimeSection } from '../../report/studies/host-threads.js';
import { runSweep, type Sweep, sweepSection } from '../../report/studies/sweep.js';
import { type Frame, prepareFrame } from '../frame.js';
import { eachWithProgress } from '../progress.js';
import { addReportFlags, checkOutputs, deliver, type ReportFlags } from '../reporting.js';
import { addTimedFlags, benchFor, flagOf, optionsFor, parserOf, type TimedFlags } from '../timed-frame.js';

interface ScaleFlags extends TimedFlags, ReportFlags {
  readonly sweep?: Sweep;
}

const SWITCH = { values: [true, false] };
const SWEEPABLE: Record<string, Pick<Parameter, 'values'>> = {
  ...PARAMETERS,
  lfbBytes: { values: { from: 1, to: MAX_LFB_BYTES } },
  prefetch: SWITCH,
  batching: SWITCH,
  lmbEdgeTable: SWITCH,
};

const MORE_HELP = `
Every schedule is timed, unless --schedule names one. Without --sweep, --cores is the most that are tried.

Examples:
  queenvg scale tiger --machine paper --html scale.html
  queenvg scale tiger --machine paper --sweep memory-latency=10,30,100,300`;

export function define(command: Command): void {
  addTimedFlags(command.description('time a frame on 1 to 16 simulated cores, or sweep another parameter')).option(
    '--sweep <name=a,b,...>',
    'vary a machine parameter, lfb-bytes or a switch of the streamed schedule',
    parseSweep,
  );
  addReportFlags(command).addHelpText('after', MORE_HELP).action(scale);
}

function parseSweep(text: string): Sweep {
  const [name, list = ''] = text.split(/=(.*)/);
  const names = Object.keys(SWEEPABLE);
  const parameter = names.find((known) => flagOf(known) === flagOf(name));
  if (parameter === undefined || list === '') {
    throw new InvalidArgumentError(`It must be NAME=A,B,... with one of ${names.map(flagOf).join(', ')}.`);
  }
  const parse = parserOf(SWEEPABLE[parameter].values);
  const values = new Set(list.split(',').map((value) => parse(value.trim())));
  return { parameter: parameter as Sweep['parameter'], values: [...values] };
}

const countsUpTo = (most: number): number[] => Array.from({ length: most }, (_, index) => index + 1);

function measureHost(frame: Frame, flags: ScaleFlags): WallTime[] {
  const options = optionsFor(frame, { ...flags, cores: MAX_CORES });
  const counts = countsUpTo(flags.hostThreads ?? Math.min(HOST_PARALLELISM, MAX_CORES));
  return eachWithProgress('Host threads', counts, (threads) =>
    measureWallTime((vg) => frame.draw(vg), options, threads),
  );
}

async function scale(input: string, flags: ScaleFlags, command: Command): Promise<void> {
  checkOutputs([flags.html], [input, flags.machine]);
  const { schedule = 'resident', sweep = { parameter: 'cores', values: countsUpTo(flags.cores ?? MAX_CORES) } } = flags;
  const frame = await prepareFrame(input, flags);
  const { width, height, machine } = optionsFor(frame, flags);
  const schedules = command.getOptionValueSource('schedule') === 'default' ? SCHEDULES : [schedule];
  const simulated = runSweep(benchFor(frame, await loadSimulator(), flags), sweep, schedules);
  const wallClock = flags.sweep ? undefined : measureHost(frame, flags);
  const report = {
    title: `${input} at ${width}x${height} on the ${machine.name} machine`,
    sections: [
      sweepSection('Simulated', simulated),
      ...(wallClock ? [wallTimeSection(schedule, wallClock)] : []),
      machineSection(machine),
    ],
    figures: { input, width, height, machine, simulated, wallClock },
  };
  await deliver(report, flags);
}
