/** What each of the accelerator paper's optimisations gains over a baseline that has none. */
import type { TimingReport } from '../../gpgpu-sim/timing/report.js';
import { count, fixed, percent } from '../document.js';
import type { Bench, Variation } from '../studies/variation.js';
import type { Finding } from './frame-rates.js';
import { ACCELERATOR } from './published.js';

const BASELINE: Variation = { schedule: 'streamed', dualPhase: false, prefetch: false, batching: false };
const ALL: Variation = { dualPhase: true, prefetch: true, batching: true };

const OPTIMISATIONS = [
  { key: 'dualPhase', label: 'dual-phase', variation: { dualPhase: true } },
  { key: 'prefetch', label: 'prefetch', variation: { prefetch: true } },
  { key: 'batching', label: 'batching', variation: { batching: true } },
  { key: 'all', label: 'all three', variation: ALL },
] as const;

const gainPercent = (before: TimingReport, after: TimingReport): number => 100 * (before.cycles / after.cycles - 1);

export function gains(bench: Bench): Finding {
  // The gains depend on what a transaction costs, so all three are also timed where it costs least.
  const freeSetup = [{}, ALL].map((variation) => ({ ...variation, busSetupCycles: 0 }));
  const variations = [...freeSetup, {}, ...OPTIMISATIONS.map(({ variation }) => variation)];
  const [freeBaseline, freeBest, baseline, ...runs] = bench.each('Gains', variations, (variation) =>
    bench.time({ ...BASELINE, ...variation }),
  );
  const best = runs[runs.length - 1];
  const all = [
    { key: 'paper', label: 'The paper', percents: OPTIMISATIONS.map(({ key }) => ACCELERATOR.gainPercent[key]) },
    { key: 'simulated', label: 'Simulated', percents: runs.map((run) => gainPercent(baseline, run)) },
  ];
  const withoutTable = bench.time({ schedule: 'streamed', lmbEdgeTable: false });
  const byName = (percents: number[]): object =>
    Object.fromEntries(OPTIMISATIONS.map(({ key }, row) => [key, percents[row]]));
  return {
    figures: { gainPercent: Object.fromEntries(all.map(({ key, percents }) => [key, byName(percents)])) },
    sections: [
      {
        heading: 'Gains in frames a second, over streamed with none of the three',
        table: [
          ['Optimisation', ...all.map(({ label }) => label)],
          ...OPTIMISATIONS.map(({ label }, row) => [
            label,
            ...all.map(({ percents }) => `${fixed(percents[row], 1)}%`),
          ]),
        ],
        notes: [
          `Our baseline makes ${count(baseline.busTransactions)} bus transactions, which hold the bus for ` +
            `${percent(baseline.busBusyCycles, baseline.cycles)} of its frame. Batching leaves ${count(best.busTransactions)}, ` +
            `and removes the instructions around each: ${count(baseline.instructions)} become ${count(best.instructions)}. ` +
            'The more a pixel costs to shade, the less either matters, so the small gains in the paper suggest that its ' +
            "pixels cost more than ours, or that its baseline's streams cost less.",
          `With no set-up cycles on the bus, all three gain ${fixed(gainPercent(freeBaseline, freeBest), 1)}%.`,
          'Twelve threads already hide most of the latency, which leaves prefetch little to gain, and it has instructions ' +
            'of its own. The paper does not give its rule for dual-phase pairs; ours pairs any two independent neighbours ' +
            'that use different units.',
          `The edge table's heads in the LMB, for which the paper gives no figure, gain ${percent(withoutTable.cycles / best.cycles - 1)}.`,
        ],
        exhibits: [
          {
            caption: 'Each optimisation alone, and all together',
            kind: 'bars',
            x: 'Gain (%)',
            bars: all.flatMap(({ label: series, percents }) =>
              OPTIMISATIONS.map(({ label }, row) => ({ label, series, value: percents[row] })),
            ),
          },
        ],
      },
    ],
  };
}
