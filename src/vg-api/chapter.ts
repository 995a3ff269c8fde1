// How a chapter of the specification becomes methods of `Context`.

import type { ContextState } from './context-state.js';

/**
 * A chapter is a subclass whose every method is one C function; helpers are free functions and state belongs in
 * `ContextState`. A method checks its arguments and throws a `Refusal` before it changes anything. Naming the call,
 * recording errors, running out of memory and closed contexts are handled here, once.
 */
export abstract class Chapter {
  /** What a method returns after a recorded error, where that is not 0. */
  static readonly resultsOnError: Readonly<Record<string, unknown>> = {};

  /** The state that the context began with. `setContextQVG` lends it another. */
  protected readonly ownState: ContextState;

  constructor(protected state: ContextState) {
    this.ownState = state;
  }
}

export function closedContext(call: string): Error {
  return new Error(`${call}: the context is closed`);
}

type Method = (this: Chapter, ...args: unknown[]) => unknown;

/** Copies the chapter's methods to `prototype`, so that a context has one shape and one flat set of methods. */
export function installChapter(prototype: Chapter, chapter: typeof Chapter): void {
  for (const [call, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(chapter.prototype))) {
    if (call === 'constructor') continue;
    const value = guarded(call, descriptor.value as Method, chapter.resultsOnError[call] ?? 0);
    Object.defineProperty(prototype, call, { ...descriptor, value });
  }
}

function guarded(call: string, method: Method, resultOnError: unknown): Method {
  return function (...args) {
    const { state } = this;
    if (state.closed) throw closedContext(call);
    try {
      return method.apply(this, args);
    } catch (thrown) {
      state.errors.report(call, thrown);
      return resultOnError;
    }
  };
}
