// The object behind a VGContextQVG.

import type { ContextState } from '../context-state.js';
import { SharedObject } from './shared-object.js';

export class ContextObject extends SharedObject {
  static readonly kind = 'context';

  readonly parameters = undefined;

  constructor(readonly state: ContextState) {
    super();
  }

  protected dispose(): void {
    this.state.releaseObjects();
  }
}
