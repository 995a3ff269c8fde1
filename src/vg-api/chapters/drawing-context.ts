import { Chapter } from '../chapter.js';
import type { ErrorCode } from '../errors.js';

/** Chapter 4: errors, and forcing drawing to complete. */
export class DrawingContextCalls extends Chapter {
  /** The oldest error since the last call of this, with `errors: 'record'`. Errors that are thrown are not kept. */
  getError(): ErrorCode {
    return this.state.errors.take();
  }

  /** Starts all pending drawing. It never changes the picture. */
  flush(): void {
    this.state.renderer.flush();
  }

  /** Returns once all drawing is complete. */
  finish(): void {
    this.state.renderer.finish();
  }
}
