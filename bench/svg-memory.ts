/** Renders an SVG with layers, a mask, a filter, a pattern and an image 10,000 times, and fails if memory grows. */
import { renderSvg } from 'queenvg';

const RENDERS = 10_000;
const REPORT_EVERY = 2000;
/** The engine's young generation and its compiled code are still growing at first. */
const WARM_UP_SAMPLES = 1;
/** A leak of a kibibyte a render would pass the first; the second leaves room for the allocator's noise. */
const MOST_GROWTH_MIB = { heap: 4, resident: 16 };

const dot = await renderSvg('<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>', { width: 16 });
const svg = (serial: number): string => `<svg viewBox="0 0 64 64">
  <style>.n${serial} { fill: url(#g) }</style>
  <radialGradient id="g"><stop stop-color="#${(serial % 900) + 100}"/><stop offset="1" stop-color="gold"/></radialGradient>
  <pattern id="p" width="8" height="8" patternUnits="userSpaceOnUse"><circle r="4" fill="teal"/></pattern>
  <mask id="m"><circle cx="32" cy="32" r="30" fill="#ccc"/></mask>
  <g mask="url(#m)" opacity=".9"><rect width="64" height="64" fill="url(#p)"/>
    <path class="n${serial}" d="M8 8H56L32 ${40 + serial / 1000}Z" stroke="navy" filter="blur(1px)"/></g>
  <image href="data:image/png;base64,${Buffer.from(dot.toPng()).toString('base64')}"/></svg>`;

const samples = [];
for (let renders = 1; renders <= RENDERS; renders++) {
  (await renderSvg(svg(renders), { width: 64 + (renders % 7) })).toPng();
  if (renders % REPORT_EVERY !== 0) continue;
  gc?.();
  const { heapUsed, rss } = process.memoryUsage();
  samples.push({ renders, heap: Math.round(heapUsed / 2 ** 20), resident: Math.round(rss / 2 ** 20) });
}
console.log('Memory in MiB');
console.table(samples);
for (const kind of ['heap', 'resident'] as const) {
  const growth = samples[samples.length - 1][kind] - samples[WARM_UP_SAMPLES][kind];
  if (growth > MOST_GROWTH_MIB[kind]) throw new Error(`${kind} memory grew by ${growth} MiB`);
}
