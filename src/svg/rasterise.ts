// A drawing in, its pixels out. Icons come in crowds of one size, and a new context would add a twentieth to the time of
// each, so one is kept for as long as small pictures ask for the same. A scene sets all the state that it relies on.
import type { Group } from '../scene/nodes/group.js';
import { type Colour, TRANSPARENT } from '../scene/paint.js';
import { Scene } from '../scene/scene.js';
import { VG } from '../vg-api/constants.js';
import type { Context } from '../vg-api/context.js';
import { createContext } from '../vg-api/create-context.js';
import type { ContextOptions } from '../vg-api/options.js';

/** A larger picture would hold on to more memory, and gain nothing. */
const MOST_KEPT_PIXELS = 512 * 512;

type Request = Pick<ContextOptions, 'width' | 'height' | 'machine' | 'cores' | 'hostThreads'>;

let lastRequest: Request | undefined;
/** Only once a request has come twice running, so that a single picture leaves nothing behind. */
let kept: Context | undefined;

/** As `toRgba` gives them. */
export function rasterise(root: Group, background: Colour | undefined, request: Request): Uint8Array {
  const { width, height } = request;
  const keeps = width * height <= MOST_KEPT_PIXELS && repeats(request, lastRequest);
  const spare = kept;
  lastRequest = request;
  kept = undefined;
  if (!keeps) spare?.close();

  const vg = keeps && spare ? spare : createContext(request);
  try {
    vg.setfv(VG.CLEAR_COLOR, background ?? TRANSPARENT);
    vg.clear(0, 0, width, height);
    root.isolated = background !== undefined;
    const scene = new Scene(vg, root);
    scene.draw();
    const pixels = vg.toRgba();
    if (keeps) {
      scene.close();
      kept = vg;
    }
    return pixels;
  } finally {
    if (vg !== kept) vg.close();
  }
}

function repeats({ width, height, machine, cores, hostThreads }: Request, last: Request | undefined): boolean {
  if (width !== last?.width || height !== last.height) return false;
  // A machine that is given as an object may have been changed since.
  return (
    typeof machine !== 'object' && machine === last.machine && cores === last.cores && hostThreads === last.hostThreads
  );
}
