// A helper's thread: a group of orders in, their pictures out.
import { isSmall } from '../../scene/kept-context.js';
import { type Order, type Picture, preparePicture } from '../picture.js';

/** Large pictures could pile up faster than the caller uses them. Those, and failures, are left to its thread. */
async function tryDrawing({ input, options }: Order): Promise<Picture | undefined> {
  try {
    const prepared = await preparePicture({ input, options: { ...options, hostThreads: 1 } });
    return isSmall(prepared) ? prepared.draw() : undefined;
  } catch {
    return undefined;
  }
}

export default async function drawGroup(orders: readonly Order[]): Promise<(Picture | undefined)[]> {
  const pictures: (Picture | undefined)[] = [];
  for (const order of orders) pictures.push(await tryDrawing(order));
  return pictures;
}
