// A context that runs each call as any other does, and then hands those that succeeded to a `CallStream`.

import type { ContextState } from '../vg-api/context-state.js';
import { Context } from '../vg-api/context.js';
import type { CallStream } from './call-stream.js';
import { WIRE_FUNCTIONS, type WireFunction } from './wire/functions.js';

type Method = (this: ForwardingContext, ...args: unknown[]) => unknown;

export class ForwardingContext extends Context {
  constructor(
    state: ContextState,
    readonly stream: CallStream,
    /** Its number among the contexts of the stream. */
    readonly id: number,
  ) {
    super(state);
  }

  override present(): void {
    super.present();
    this.stream.select(this.id).present(this);
  }

  override toRgba(): Uint8Array {
    if (!this.state.closed) this.stream.select(this.id);
    return super.toRgba();
  }

  override toPng(): Uint8Array {
    if (!this.state.closed) this.stream.select(this.id);
    return super.toPng();
  }

  override close(): void {
    try {
      if (!this.ownState.closed) this.stream.closeContext(this.id);
    } finally {
      super.close();
    }
  }
}

function forwarding(fn: WireFunction, method: Method): Method {
  return function (...args) {
    const { errors, closed } = Context.stateOf(this);
    const { failures } = errors;
    if (!closed) this.stream.select(this.id);
    const result = method.apply(this, args);
    if (errors.failures === failures) this.stream.forward(this, fn, args, result);
    return result;
  };
}

// VGU is left out because it draws through the methods.
for (const fn of WIRE_FUNCTIONS.filter(({ isQuery, isUtility }) => !isQuery && !isUtility)) {
  const value = forwarding(fn, (Context.prototype as unknown as Record<string, Method>)[fn.method]);
  Object.defineProperty(ForwardingContext.prototype, fn.method, { value, writable: true, configurable: true });
}
