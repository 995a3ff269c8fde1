// The piscina workers that draw small pictures from a backlog. They start only once they are likely to pay.
import type { Piscina } from 'piscina';
import { closePool, HOST_PARALLELISM, LEAST_WORK_TO_SHARE_MS, openPool } from '../../gpgpu-sim/workers.js';
import type { Order, Picture } from '../picture.js';

/** The caller's thread still makes every PNG, and could not keep up with more. */
const MOST_HELPERS = 4;
/** One to draw, and one at hand for while the caller's thread is busy. */
const GROUPS_PER_HELPER = 2;
/** After this long without a backlog, they stop. */
const IDLE_MS = 10_000;

export class Helpers {
  readonly mostGroups: number;
  private groups = 0;
  private delayMs = 0;
  private idleTimer: NodeJS.Timeout | undefined = undefined;
  private pool: Piscina | undefined = undefined;

  constructor(
    private readonly count = Math.min(HOST_PARALLELISM - 1, MOST_HELPERS),
    private readonly patienceMs = LEAST_WORK_TO_SHARE_MS,
  ) {
    this.mostGroups = count * GROUPS_PER_HELPER;
  }

  get haveRoom(): boolean {
    return this.groups < this.mostGroups && this.delayMs >= this.patienceMs;
  }

  /** Pictures that a helper could have drawn have waited this much longer. */
  noteDelay(ms: number): void {
    this.delayMs += ms;
    (this.idleTimer ??= setTimeout(this.onIdle, IDLE_MS).unref()).refresh();
  }

  /** Has no picture for an order that was too large or failed, nor for any if the helper died or could not start. */
  async draw(orders: readonly Order[]): Promise<readonly (Picture | undefined)[]> {
    this.groups++;
    try {
      this.pool ??= openPool('queenvg/svg-worker', this.count, { concurrentTasksPerWorker: GROUPS_PER_HELPER });
      return (await this.pool.run(orders.map(withOwnBytes))) as (Picture | undefined)[];
    } catch {
      this.dismiss();
      return [];
    } finally {
      this.groups--;
    }
  }

  private readonly onIdle = (): void => {
    if (this.groups > 0) this.idleTimer?.refresh();
    else this.dismiss();
  };

  /** They have to be earned again. */
  private dismiss(): void {
    if (this.pool) closePool(this.pool);
    this.pool = undefined;
    this.delayMs = 0;
  }
}

/** A tree or a font's bytes would cost more to send than to use. A caller who gives `hostThreads` has chosen for itself. */
export function canSend({ input, options }: Order): boolean {
  const isFile = typeof input === 'string' || input instanceof Uint8Array || input instanceof ArrayBuffer;
  return isFile && isPlainData(options, 2) && options.hostThreads === undefined;
}

/** A message would lose what an object inherits. */
function isPlainData(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return typeof value !== 'function';
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && depth >= 0 && Object.values(value).every((member) => isPlainData(member, depth - 1));
}

/** A message would take along the whole buffer that a view is of. */
function withOwnBytes({ input, options }: Order): Order {
  return { input: input instanceof Uint8Array ? new Uint8Array(input) : input, options };
}
