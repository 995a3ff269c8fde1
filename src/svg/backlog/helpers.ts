// The piscina workers that draw small pictures from a backlog. They start only once they are likely to pay.
import type { Piscina } from 'piscina';
import { closePool, HOST_PARALLELISM, LEAST_WORK_TO_SHARE_MS, openPool } from '../../gpgpu-sim/workers.js';
import type { Order, Picture } from '../picture.js';
import { withOwnBytes } from './sending.js';

/** The caller's thread still makes every PNG, and could not keep up with more. */
const MOST_HELPERS = 4;
/** One to draw, and one at hand for while the caller's thread is busy. */
const GROUPS_PER_HELPER = 2;
/** After this long without a backlog, they stop. */
const IDLE_MS = 10_000;

/** Node's permission model does not reach into workers, and these follow links to files. */
function allowedHelpers(): number {
  return 'permission' in process ? 0 : Math.min(HOST_PARALLELISM - 1, MOST_HELPERS);
}

export class Helpers {
  readonly mostGroups: number;
  private groupsOut = 0;
  private backlogMs = 0;
  private idleTimer: NodeJS.Timeout | undefined = undefined;
  private pool: Piscina | undefined = undefined;

  constructor(
    private readonly count = allowedHelpers(),
    private readonly patienceMs = LEAST_WORK_TO_SHARE_MS,
  ) {
    this.mostGroups = count * GROUPS_PER_HELPER;
  }

  get wantWork(): boolean {
    return this.groupsOut < this.mostGroups && this.backlogMs >= this.patienceMs;
  }

  /** Pictures that suit a helper have waited this much longer. That brings hiring nearer, and puts off dismissal. */
  noteBacklog(ms: number): void {
    this.backlogMs += ms;
    (this.idleTimer ??= setTimeout(this.onIdle, IDLE_MS).unref()).refresh();
  }

  /** An order that fails, or is too large, gets no picture. If the helper dies or cannot start, none does. */
  async draw(orders: readonly Order[]): Promise<readonly (Picture | undefined)[]> {
    this.groupsOut++;
    try {
      this.pool ??= openPool('queenvg/svg-worker', this.count, { concurrentTasksPerWorker: GROUPS_PER_HELPER });
      return (await this.pool.run(orders.map(withOwnBytes))) as (Picture | undefined)[];
    } catch {
      this.dismiss();
      return [];
    } finally {
      this.groupsOut--;
    }
  }

  private readonly onIdle = (): void => {
    if (this.groupsOut > 0) this.idleTimer?.refresh();
    else this.dismiss();
  };

  /** Only as long a backlog again hires others. */
  private dismiss(): void {
    if (this.pool) closePool(this.pool);
    this.pool = undefined;
    this.backlogMs = 0;
  }
}
