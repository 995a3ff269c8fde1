/** Small files wait here to be written together, since guarding a write against Ctrl-C costs more than the write. */
import { letSignalsIn } from '../interruption.js';

type Write = () => Promise<void>;

/** Each write of a group holds a file open. */
const LARGEST_GROUP = 32;
const LONGEST_WAIT_MS = 50;

export class Outbox {
  private readonly waiting: Write[] = [];
  private sentAt = Date.now();
  /** Settles when all that has been sent is written. */
  written: Promise<unknown> = Promise.resolve();

  add(write: Write): void {
    this.waiting.push(write);
    if (this.waiting.length === LARGEST_GROUP || Date.now() - this.sentAt > LONGEST_WAIT_MS) this.send();
  }

  /** For a write that takes much time and memory. */
  addAlone(write: Write): void {
    this.send();
    this.written = this.written.then(write);
  }

  send(): void {
    const group = this.waiting.splice(0);
    this.sentAt = Date.now();
    // A group of failures writes nothing, and so would not let Ctrl-C in.
    this.written = this.written.then(() => Promise.all([letSignalsIn(), ...group.map((write) => write())]));
  }
}
