/** The benchmark's results as lines of a table, and their geometric means. */
import type { Result, Timing } from './measure.js';

const LABEL_WIDTH = 24;
const COLUMN_WIDTH = 12;

export interface Mean {
  readonly hostThreads: number;
  readonly ratio: number;
}

/** None if any picture was wrong: a mean of the cells that are left would flatter. */
export function geometricMeans(results: readonly Result[], threads: readonly number[]): Mean[] {
  const timed = results.filter((result) => 'queenvg' in result);
  if (timed.length < results.length) return [];
  return threads.map((hostThreads, i) => ({
    hostThreads,
    ratio: Math.exp(timed.reduce((sum, { queenvg }) => sum + Math.log(queenvg[i].ratio), 0) / timed.length),
  }));
}

const comparesThreads = (threads: readonly number[]): boolean => threads.length > 1 && threads[0] === 1;

/** The last thread count's gain on one thread, and how much of one thread's frame is calls that no worker can take. */
function threadGains(timings: readonly Timing[]): string[] {
  if (!comparesThreads(timings.map(({ hostThreads }) => hostThreads))) return [];
  const alone = timings[0].milliseconds;
  const { milliseconds, callMilliseconds } = timings[timings.length - 1];
  return [`${(alone / milliseconds).toFixed(2)}x`, `${((100 * callMilliseconds) / alone).toFixed(0)}%`];
}

export function headingLine(threads: readonly number[]): string {
  const ours = threads.flatMap((count) => [`${count} thread${count === 1 ? '' : 's'}`, 'vs Skia']);
  return line('Median ms a frame', ['Skia', ...ours, ...(comparesThreads(threads) ? ['speed-up', 'host share'] : [])]);
}

export function resultLine(result: Result): string {
  const label = `${result.scene} ${result.width}x${result.height}`;
  if ('wrongPicture' in result) return line(label, [`WRONG PICTURE: ${result.wrongPicture}`]);
  const ours = result.queenvg.flatMap(({ milliseconds, ratio }) => [milliseconds.toFixed(2), `${ratio.toFixed(2)}x`]);
  return line(label, [result.skiaMilliseconds.toFixed(2), ...ours, ...threadGains(result.queenvg)]);
}

export function meansLine(means: readonly Mean[]): string {
  if (means.length === 0) return 'No geometric mean, because a picture is wrong.';
  return line('Geometric mean', ['', ...means.flatMap(({ ratio }) => ['', `${ratio.toFixed(2)}x`])]);
}

function line(label: string, cells: string[]): string {
  return label.padEnd(LABEL_WIDTH) + cells.map((cell) => cell.padStart(COLUMN_WIDTH)).join('');
}
