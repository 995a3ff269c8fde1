// HarfBuzz and the bidirectional algorithm, loaded when the first text needs them.
import type { Bidi } from 'bidi-js';
import type * as HarfBuzz from 'harfbuzzjs';

export let hb: typeof HarfBuzz;
export let bidi: Bidi;

/** HarfBuzz awaits its own `.wasm` file at the top level, which would break the bundle of any program that followed it. */
const HIDDEN_FROM_BUNDLERS = ['harfbuzz', 'js'];

let loading: Promise<void> | undefined;

/** Nothing else in this folder works until it has settled. */
export function loadTextLibraries(): Promise<void> {
  return (loading ??= load());
}

async function load(): Promise<void> {
  const [shaper, { default: createBidi }] = await Promise.all([
    import(/* @vite-ignore */ /* webpackIgnore: true */ HIDDEN_FROM_BUNDLERS.join('')) as Promise<typeof HarfBuzz>,
    // Its types describe a module, and its entry point is CommonJS.
    import('bidi-js') as Promise<unknown> as Promise<{ default: () => Bidi }>,
  ]);
  hb = shaper;
  bidi = createBidi();
}
