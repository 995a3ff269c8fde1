// Operations on masks. Each works out on the host what is constant, and leaves the rest to a draw or a launch.
import { MaskOperation } from '../../kernels/shared/masks.js';
import type { DeviceImage, Drawing } from '../images/device-images.js';
import { DeviceMask, type Fill, OPEN, SHUT } from './device-mask.js';
import type { DrawState } from '../draw-state.js';
import type { MaskDraws } from './mask-draws.js';
import { constantValues, imageValues, launchMaskJob, type MaskValues, maskValues } from './mask-jobs.js';
import type { MaskRenderer } from './mask.js';
import type { Path } from '../shapes/path.js';
import { covers, intersect, moved, without } from '../rects.js';
import type { Rect } from '../renderer.js';
import { type DeviceSurface, onDevice } from '../surface.js';

/** What masks need from the rest of the driver. */
type Host = Pick<Drawing, 'queue' | 'flush' | 'withMemory'>;

/** What a mask becomes when it is combined with `SHUT` or `OPEN`. Undefined if it stays as it is. */
function outcomeOf(operation: MaskOperation, value: number): number | undefined {
  if (operation === MaskOperation.Union) return value === OPEN ? OPEN : undefined;
  if (operation === MaskOperation.Intersect) return value === SHUT ? SHUT : undefined;
  if (operation === MaskOperation.Subtract) return value === OPEN ? SHUT : undefined;
  return value;
}

export class DeviceMasks implements MaskRenderer {
  constructor(
    private readonly host: Host,
    readonly draws: MaskDraws,
  ) {}

  createLayer(width: number, height: number): DeviceMask {
    return new DeviceMask(this.host.queue.gpu.system, { x: 0, y: 0, width, height });
  }

  destroyLayer(layer: DeviceMask): void {
    layer.free(this.host.queue.memory);
  }

  of(surface: DeviceSurface): DeviceMask {
    return surface.mask;
  }

  fill(state: DrawState, area: Rect, value: number): void {
    this.host.withMemory(() => onDevice(state.surface).mask.set(area, value, this.draws.filler(state)));
  }

  fillLayer(layer: DeviceMask, area: Rect, value: number): void {
    layer.set(area, value, this.filler(layer));
  }

  combine(to: DeviceMask, wanted: Rect, operation: MaskOperation, from: DeviceMask, x: number, y: number): void {
    const right = wanted.x - x;
    const up = wanted.y - y;
    const area = intersect(intersect(wanted, to.region), moved(from.region, right, up));
    if (area === undefined) return;
    const varying = from.stored && intersect(area, moved(from.stored, right, up));
    const outcome = outcomeOf(operation, from.background);
    const fill = this.filler(to);
    if (outcome !== undefined) {
      if (varying === undefined) to.set(area, outcome, fill);
      else if (!covers(area, to.region)) for (const part of without(area, varying)) to.set(part, outcome, fill);
      else if (operation === MaskOperation.Set) to.reset(outcome);
      else to.surround(varying, outcome, fill);
    }
    this.combineValues(to, varying, operation, (part) => maskValues(from, part.x - right, part.y - up));
  }

  combineImage(to: DeviceMask, wanted: Rect, operation: MaskOperation, from: DeviceImage): void {
    const { x, y } = wanted;
    const area = intersect(intersect(wanted, to.region), moved(from.region, x, y));
    this.combineValues(to, area, operation, (part) => imageValues(from.raster, part.x - x, part.y - y));
  }

  combinePath(state: DrawState, operation: MaskOperation, path: Path, stroked: boolean): void {
    this.host.withMemory(() => this.draws.combinePath(state, operation, path, stroked));
  }

  private combineValues(
    to: DeviceMask,
    area: Rect | undefined,
    operation: MaskOperation,
    valuesAt: (part: Rect) => MaskValues,
  ): void {
    const part = area && to.keepsBackground(operation) ? intersect(to.stored, area) : area;
    if (part === undefined) return;
    // An intersection with 255, or a union with 0, need not read the mask.
    const sets =
      operation === MaskOperation.Set || (operation !== MaskOperation.Subtract && !intersect(to.stored, part));
    if (!sets) to.store(part, this.filler(to));
    this.launch(to, part, sets ? MaskOperation.Set : operation, valuesAt(part));
    if (sets) to.store(part, this.filler(to), true);
  }

  private filler(mask: DeviceMask): Fill {
    return (area, value) => this.launch(mask, area, MaskOperation.Set, constantValues(value));
  }

  private launch(to: DeviceMask, area: Rect, operation: MaskOperation, values: MaskValues): void {
    this.host.flush();
    this.host.withMemory(() => launchMaskJob(this.host.queue, to, area, operation, values));
  }
}
