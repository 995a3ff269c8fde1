/** Charts: an exhibit's data in, an element with SVG in it out. */
import * as Plot from '@observablehq/plot';
import type { Bars, HeatMap, Lines } from './document.js';

const WIDTH = 500;
const LABEL_PIXELS_PER_LETTER = 6.5;

const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)];

function lines({ x, y, logarithmic, points }: Lines): Plot.PlotOptions {
  const channels = { x: 'x', y: 'y', stroke: 'series' };
  const ticks = distinct(points.map((point) => point.x));
  return {
    height: 320,
    marginLeft: 48,
    marginBottom: 40,
    x: { label: x, type: logarithmic ? 'log' : 'linear', ticks, tickFormat: logarithmic ? '.3~s' : 'd' },
    y:
      logarithmic === 'both' ? { label: y, type: 'log', grid: true } : { label: y, zero: true, grid: true, nice: true },
    color: { legend: true, domain: distinct(points.map(({ series }) => series)) },
    marks: [Plot.line(points, channels), Plot.dot(points, { ...channels, fill: 'series', r: 2.5 })],
  };
}

function bars({ x, stacked, bars: data }: Bars): Plot.PlotOptions {
  const labels = distinct(data.map(({ label }) => label));
  const series = distinct(data.map((bar) => bar.series));
  const shared = {
    height: 60 + 22 * labels.length * (stacked ? 1 : series.length),
    marginLeft: 16 + LABEL_PIXELS_PER_LETTER * Math.max(...labels.map(({ length }) => length)),
    marginRight: 44,
    marginBottom: 40,
    x: { label: x, grid: true },
    color: { legend: series.length > 1, domain: series },
  };
  if (stacked) {
    const marks = [Plot.barX(data, { x: 'value', y: 'label', fill: 'series' })];
    return { ...shared, y: { label: null, domain: labels }, marks };
  }
  const place = { x: 'value', y: 'series', fy: 'label' };
  const text = ({ value }: { value: number }): string => value.toPrecision(3);
  return {
    ...shared,
    y: { axis: null, domain: series },
    fy: { label: null, domain: labels, axis: 'left' },
    marks: [
      Plot.barX(data, { ...place, fill: 'series' }),
      Plot.text(data, { ...place, text, textAnchor: 'start', dx: 4 }),
    ],
  };
}

function heatMap({ x, y, value, cells }: HeatMap): Plot.PlotOptions {
  const most = Math.max(1, ...cells.map((cell) => Math.round(cell.value)));
  return {
    height: 60 + 18 * distinct(cells.map(({ row }) => row)).length,
    marginBottom: 40,
    x: { label: x },
    y: { label: y },
    // A continuous legend would need a canvas.
    color: { type: 'quantize', n: Math.min(most, 6), domain: [0, most], scheme: 'blues', legend: true, label: value },
    marks: [Plot.barX(cells, { x1: 'from', x2: 'to', y: 'row', fill: 'value', shapeRendering: 'crispEdges' })],
  };
}

export function plot(chart: Lines | Bars | HeatMap, document: Document): Element {
  const options = chart.kind === 'lines' ? lines(chart) : chart.kind === 'bars' ? bars(chart) : heatMap(chart);
  return Plot.plot({ document, width: WIDTH, style: { fontSize: '11px' }, ...options });
}
