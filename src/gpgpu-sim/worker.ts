// The piscina task that turns a worker into a host thread.
import { HostThread } from './host-thread.js';
import { LaunchQueue, ThreadState } from './launch-queue.js';
import { MemoryViews } from './memory.js';
import { LoadedProgram, type Program } from './program.js';

export interface WorkerTask {
  readonly index: number;
  readonly memory: WebAssembly.Memory;
  readonly program: Program;
  readonly queue: SharedArrayBuffer;
}

function carryCores(task: WorkerTask): void {
  const queue = new LaunchQueue(task.queue);
  // A caller that is blocked gets no event from a worker, so the worker says in memory that it has gone.
  const reportDeath = (): void => {
    queue.setState(task.index, ThreadState.Dead);
    queue.close();
  };
  process.once('exit', reportDeath);
  try {
    const memory = new MemoryViews(task.memory);
    const thread = new HostThread(task.index, memory, new LoadedProgram(task.program, memory));
    queue.setState(task.index, ThreadState.Idle);
    queue.signal();
    for (let { epoch } = queue; !queue.closed; epoch = queue.epoch) {
      if (!queue.runNext(thread)) queue.sleep(epoch, Infinity);
    }
  } finally {
    reportDeath();
  }
}

/** Returns at once, because an unfinished piscina task would keep the process from exiting. */
export default function start(task: WorkerTask): void {
  setImmediate(carryCores, task);
}
