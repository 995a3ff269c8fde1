/** What a family's file describes. Both renderers take the same coordinates: the harness allows for Skia's y being down. */
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Context, ContextOptions } from 'queenvg';

/** Prepares a renderer whose picture is `side` pixels square, and returns the operation to time. */
export type SetUp<Renderer> = (renderer: Renderer, side: number) => () => unknown;

export interface Feature {
  readonly name: string;
  readonly options?: Partial<ContextOptions>;
  readonly queenvg: SetUp<Context>;
  /** Left out where Skia has nothing like it. */
  readonly skia?: SetUp<SKRSContext2D>;
  /** Why the two pictures differ after one operation, if they do. Otherwise they are checked against each other. */
  readonly unlike?: string;
}
