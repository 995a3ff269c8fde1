// Pixels between rasters and the caller's memory, and between rasters. Every area lies inside its raster.
import type { CommandQueue } from '../memory/command-queue.js';
import { convertRows, type DeviceRows, rowsOf } from './conversion.js';
import type { PixelFormat } from '../pixel-format.js';
import type { Raster } from '../raster.js';
import type { HostPixels, Rect } from '../renderer.js';

/** Staged rows should still be in the host's cache when they are copied on. */
const BAND_BYTES = 1 << 19;
/** V8 copies to and from shared memory by bytes, eight times slower, unless both ends are alike modulo this. */
const WORD = 8;

/** The whole bytes of a host row that hold pixels `x` to `x + width`, and room to stage a band of such rows. */
class Staging implements DeviceRows {
  readonly stored = false;
  readonly address: number;
  readonly stride: number;
  readonly format: PixelFormat;
  readonly skipped: number;
  readonly rows: number;
  private readonly rowBytes: number;
  private readonly start: number;
  private readonly device: Uint8Array;
  /** The bits of a row's first and last byte that belong to other pixels. */
  private readonly foreignFirst: number;
  private readonly foreignLast: number;

  constructor(
    queue: CommandQueue,
    private readonly host: HostPixels,
    x: number,
    y: number,
    { width, height }: Rect,
  ) {
    const bits = host.format.bitsPerPixel;
    const leadingBits = (x * bits) % 8;
    const endBit = leadingBits + width * bits;
    this.format = host.format;
    this.skipped = leadingBits / bits;
    this.rowBytes = Math.ceil(endBit / 8);
    this.start = host.offset + y * host.stride + Math.floor((x * bits) / 8);
    this.stride = this.rowBytes + ((host.stride - this.rowBytes) & (WORD - 1));
    this.rows = Math.min(height, WORD * Math.ceil(BAND_BYTES / WORD / this.stride));
    this.address =
      queue.memory.allocate(this.rows * this.stride + WORD) + ((host.bytes.byteOffset + this.start) % WORD);
    this.device = queue.gpu.memory.u8;
    this.foreignFirst = (1 << leadingBits) - 1;
    this.foreignLast = endBit % 8 === 0 ? 0 : (255 << (endBit % 8)) & 255;
  }

  copyToHost(firstRow: number, rows: number): void {
    const { host, address, stride, rowBytes, device, foreignFirst, foreignLast } = this;
    const { bytes } = host;
    let first = this.start + firstRow * host.stride;
    if (host.stride === rowBytes && (foreignFirst | foreignLast) === 0) {
      bytes.set(device.subarray(address, address + rows * stride), first);
      return;
    }
    for (let from = address; from < address + rows * stride; from += stride, first += host.stride) {
      const last = first + rowBytes - 1;
      const before = bytes[first] & foreignFirst;
      const after = bytes[last] & foreignLast;
      bytes.set(device.subarray(from, from + rowBytes), first);
      bytes[first] = (bytes[first] & ~foreignFirst) | before;
      bytes[last] = (bytes[last] & ~foreignLast) | after;
    }
  }

  copyFromHost(firstRow: number, rows: number): void {
    const { host, address, stride, rowBytes, device } = this;
    const rowsAtOnce = host.stride === rowBytes ? rows : 1;
    for (let row = 0; row < rows; row += rowsAtOnce) {
      const first = this.start + (firstRow + row) * host.stride;
      device.set(host.bytes.subarray(first, first + rowsAtOnce * rowBytes), address + row * stride);
    }
  }
}

/** Copies `area` to column `toX` of row `toY` of `to`, and finishes the queue. */
export function readRaster(
  queue: CommandQueue,
  raster: Raster,
  area: Rect,
  to: HostPixels,
  toX: number,
  toY: number,
): void {
  // Rows are staged in the order that they have in the caller's memory, so that a band is copied at once.
  const step = to.stride < 0 ? -1 : 1;
  const first = step < 0 ? area.height - 1 : 0;
  const rising = { ...to, offset: to.offset + (toY + first) * to.stride, stride: step * to.stride };
  const staging = new Staging(queue, rising, toX, 0, area);
  const { skipped } = staging;
  for (let row = 0; row < area.height; row += staging.rows) {
    const rows = Math.min(staging.rows, area.height - row);
    // Starting early puts the first pixel at its bit of the byte. What comes before it is not copied on.
    const source = rowsOf(raster, area.x - skipped, area.y + first + step * row);
    convertRows(queue, { ...source, stride: step * source.stride }, staging, skipped + area.width, rows);
    queue.gpu.finish();
    staging.copyToHost(row, rows);
  }
  queue.finish();
}

/** Fills `area` from column `fromX` of row `fromY` of `from`, which is not needed afterwards. */
export function writeRaster(
  queue: CommandQueue,
  raster: Raster,
  area: Rect,
  from: HostPixels,
  fromX: number,
  fromY: number,
): void {
  const staging = new Staging(queue, from, fromX, fromY, area);
  for (let row = 0; row < area.height; row += staging.rows) {
    const rows = Math.min(staging.rows, area.height - row);
    if (row > 0) queue.gpu.finish();
    staging.copyFromHost(row, rows);
    convertRows(queue, staging, rowsOf(raster, area.x, area.y + row), area.width, rows);
  }
  queue.advance();
}

/** Sets every pixel of `area` to one stored word. */
export function fillRaster(queue: CommandQueue, raster: Raster, area: Rect, word: number): void {
  const address = queue.memory.allocate(4 * area.width);
  queue.gpu.memory.u32.fill(word, address / 4, address / 4 + area.width);
  const row = { address, stride: 0, format: raster.format, stored: true };
  convertRows(queue, row, rowsOf(raster, area.x, area.y), area.width, area.height);
  queue.advance();
}

/** Fills `area` of `to` from pixel (`fromX`, `fromY`) of `from`. The two may share pixels. */
export function copyRaster(
  queue: CommandQueue,
  to: Raster,
  area: Rect,
  from: Raster,
  fromX: number,
  fromY: number,
): void {
  const { width, height } = area;
  const source = rowsOf(from, fromX, fromY);
  const target = rowsOf(to, area.x, area.y);
  const disjoint =
    source.address + height * source.stride <= target.address ||
    target.address + height * target.stride <= source.address;
  if (disjoint) {
    convertRows(queue, source, target, width, height);
  } else {
    const stride = 4 * width;
    const band = Math.min(height, Math.ceil(BAND_BYTES / stride));
    const spare = { address: queue.memory.allocate(band * stride), stride, format: from.format, stored: true };
    // As in memmove, the bands go in the order that reads each row before it is overwritten.
    for (let done = 0; done < height; done += band) {
      const rows = Math.min(band, height - done);
      const row = target.address > source.address ? height - done - rows : done;
      convertRows(queue, rowsOf(from, fromX, fromY + row), spare, width, rows);
      convertRows(queue, spare, rowsOf(to, area.x, area.y + row), width, rows);
    }
  }
  queue.advance();
}
