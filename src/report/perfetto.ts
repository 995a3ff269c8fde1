/** A timeline in the Trace Event format, which Perfetto opens: a process for each core, and a track for each thread. */
import type { Machine } from '../gpgpu-sim/machine.js';
import type { Timeline } from '../gpgpu-sim/timing/report.js';

const DEVICE = 0;

export function perfettoTrace({ launches, items }: Timeline, machine: Machine): string {
  // Perfetto counts whole nanoseconds. Rounding each end, rather than the length, keeps neighbours from overlapping.
  const nanoseconds = (cycles: number): number => Math.round((1000 * cycles) / machine.clockMhz);
  const span = (name: string, pid: number, tid: number, start: number, end: number, args: object): object => {
    const ts = nanoseconds(start) / 1000;
    return { ph: 'X', name, pid, tid, ts, dur: (nanoseconds(end) - nanoseconds(start)) / 1000, args };
  };
  const label = (kind: string, pid: number, tid: number, name: string): object => ({
    ph: 'M',
    name: `${kind}_name`,
    pid,
    tid,
    args: { name },
  });
  const trackOf = (core: number, thread: number): number => 100 * (core + 1) + thread;

  const events = [
    label('process', DEVICE, 1, `Simulated machine '${machine.name}'`),
    label('thread', DEVICE, 1, 'Launches'),
  ];
  for (let core = 0; core < machine.cores; core++) {
    events.push(label('process', core + 1, trackOf(core, 0), `Core ${core}`));
    events.push({ ph: 'M', name: 'process_sort_index', pid: core + 1, args: { sort_index: core + 1 } });
    for (let thread = 0; thread < machine.threadsPerCore; thread++) {
      events.push(label('thread', core + 1, trackOf(core, thread), `Thread ${thread}`));
    }
  }
  for (const { kernel, start, end, busBusyCycles, causes } of launches) {
    events.push(span(kernel, DEVICE, 1, start, end, { cycles: end - start, busBusyCycles, coreCycles: causes }));
  }
  for (const { kernel, item, core, thread, start, end } of items) {
    events.push(span(kernel, core + 1, trackOf(core, thread), start, end, { item }));
  }
  return JSON.stringify({ displayTimeUnit: 'ns', traceEvents: events });
}
