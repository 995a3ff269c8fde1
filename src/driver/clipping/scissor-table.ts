// Several scissor rectangles as tiles read them: for each strip, spans of columns that do not overlap.
import { ScissorSpan, ScissorStrip } from '../../kernels/generated/layouts.js';
import { STRIP_ROWS } from '../../kernels/shared/tiles.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { Rect } from '../renderer.js';
import type { Scissor } from './scissor.js';
import type { DeviceSurface } from '../surface.js';

interface Span {
  readonly left: number;
  right: number;
  /** A bit for each row of the strip. */
  readonly rows: number;
}

/** A rectangle's left side, with a `step` of 1, or its right side, with -1. */
interface Side {
  readonly x: number;
  readonly step: number;
  readonly rect: Rect;
}

function sidesOf(rects: readonly Rect[]): Side[] {
  const sides = rects.flatMap((rect) => [
    { x: rect.x, step: 1, rect },
    { x: rect.x + rect.width, step: -1, rect },
  ]);
  return sides.sort((a, b) => a.x - b.x);
}

/** Sweeps a strip from left to right, counting the rectangles that each row is in. */
function spansOf(sides: readonly Side[], strip: number): Span[] {
  const depths = new Array<number>(STRIP_ROWS).fill(0);
  const spans: Span[] = [];
  let left = 0;
  let rows = 0;
  for (const { x, step, rect } of sides) {
    const bottom = Math.max(rect.y - strip * STRIP_ROWS, 0);
    const top = Math.min(rect.y + rect.height - strip * STRIP_ROWS, STRIP_ROWS);
    if (bottom >= top) continue;
    if (rows !== 0 && x > left) {
      const last = spans.at(-1);
      if (last?.right === left && last.rows === rows) last.right = x;
      else spans.push({ left, right: x, rows });
    }
    for (let row = bottom; row < top; row++) rows = (depths[row] += step) > 0 ? rows | (1 << row) : rows & ~(1 << row);
    left = x;
  }
  return spans;
}

/** A strip shares the spans of the one below, unless a rectangle starts or ends in either. */
function spansByStrip({ rects }: Scissor, { firstStrip, strips }: DeviceSurface): Span[][] {
  const sides = sidesOf(rects);
  const changes = new Set(rects.flatMap(({ y, height }) => [y, y + height].map((row) => Math.floor(row / STRIP_ROWS))));
  const result: Span[][] = [];
  for (let strip = firstStrip, spans: Span[] | undefined; strip < firstStrip + strips; strip++) {
    if (spans === undefined || changes.has(strip) || changes.has(strip - 1)) spans = spansOf(sides, strip);
    result.push(spans);
  }
  return result;
}

export class ScissorTable {
  /** A `ScissorStrip` for each strip of the surface's region. */
  readonly address: number;
  private readonly bytes: number;

  constructor(
    private readonly queue: CommandQueue,
    readonly scissor: Scissor,
    readonly surface: DeviceSurface,
  ) {
    const { memory, system } = queue.gpu;
    const strips = spansByStrip(scissor, surface);
    const spanCount = [...new Set(strips)].reduce((count, { length }) => count + length, 0);
    this.bytes = strips.length * ScissorStrip.BYTES + spanCount * ScissorSpan.BYTES;
    this.address = system.allocate(this.bytes);

    const strip = new ScissorStrip(memory);
    const record = new ScissorSpan(memory);
    let end = this.address + strips.length * ScissorStrip.BYTES;
    strips.forEach((spans, i) => {
      for (const span of spans === strips[i - 1] ? [] : spans) {
        record.at(end).left = span.left;
        record.right = span.right;
        record.rows = span.rows;
        end += ScissorSpan.BYTES;
      }
      strip.at(this.address + i * ScissorStrip.BYTES).spans = end - spans.length * ScissorSpan.BYTES;
      strip.spansEnd = end;
    });
  }

  /** Frees it once the draws that are recorded so far are done. */
  discard(): void {
    this.queue.memory.freeLater(this.queue.gpu.system, this.address, this.bytes);
  }
}
