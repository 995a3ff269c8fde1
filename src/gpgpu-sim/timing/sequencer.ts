// The transfer sequencer's timing. It serves one work item's requests at a time, in item order: see device/sequencer.ts.
import type { Machine } from '../machine.js';
import type { Bus } from './bus.js';
import type { SimulatedThread } from './core.js';
import { Operation } from './trace.js';

interface Request {
  readonly operation: Operation;
  readonly madeAt: number;
  readonly busCycles: number;
  readonly mergeCycles: number;
  /** Undefined until it has been granted. */
  doneAt?: number;
  waiter?: SimulatedThread;
}

export class Sequencer {
  /** When it will next grant a request. */
  nextEvent = Infinity;
  /** When it has done all that it has granted. */
  freeAt = 0;
  private turn = 0;
  private readonly requestsOfItem = new Map<number, Request[]>();
  private readonly lastTransfers = new Map<SimulatedThread, Map<number, Request>>();

  constructor(
    private readonly bus: Bus,
    private readonly machine: Machine,
  ) {}

  /** Takes the operation that ends the thread's step. */
  request(thread: SimulatedThread): void {
    const { trace, step, item, core } = thread;
    const operation = trace.operations[step];
    const transfers = this.lastTransfers.get(thread) ?? new Map<number, Request>();
    this.lastTransfers.set(thread, transfers);
    if (operation === Operation.AwaitHalf) {
      const transfer = transfers.get(trace.halves[step]);
      if (transfer) waitFor(transfer, thread);
      return;
    }
    const request = {
      operation,
      madeAt: core.time,
      busCycles: trace.busCycles[step],
      mergeCycles: trace.mergeCycles[step],
    };
    if (operation === Operation.Transfer) transfers.set(trace.halves[step], request);
    if (!this.requestsOfItem.get(item)?.push(request)) this.requestsOfItem.set(item, [request]);
    this.plan();
  }

  /** Grants the request that is due at `nextEvent`. */
  advance(): void {
    const [request] = this.requestsOfItem.get(this.turn)?.splice(0, 1) ?? [];
    const { operation, busCycles, mergeCycles, waiter } = request;
    const now = this.nextEvent;
    request.doneAt = this.freeAt =
      operation === Operation.Transfer ? this.bus.cross(now, busCycles) + mergeCycles : now;
    waiter?.core.unpark(waiter, request.doneAt);
    waiter?.core.plan();
    if (operation === Operation.EndTurn) this.requestsOfItem.delete(this.turn++);
    this.plan();
  }

  private plan(): void {
    const next = this.requestsOfItem.get(this.turn)?.at(0);
    const grantCycles = next?.operation === Operation.Transfer ? this.machine.grantCycles : 0;
    this.nextEvent = next ? Math.max(this.freeAt, next.madeAt) + grantCycles : Infinity;
  }
}

function waitFor(request: Request, thread: SimulatedThread): void {
  thread.core.park(thread);
  if (request.doneAt === undefined) request.waiter = thread;
  else thread.core.unpark(thread, request.doneAt);
}
