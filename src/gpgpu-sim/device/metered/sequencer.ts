// The metered build compiles this in place of ../sequencer.ts, which says what each operation means.
// Items are executed in order, so a merge can be done at once. timing/sequencer.ts works out when it would happen.

declare function post(half: usize, bytes: usize, pixels: u32): void;
declare function merged(): void;
declare function waitForHalf(half: usize): void;
declare function passTurn(): void;

export function postTransfer(_sequencer: usize, _item: u32, half: usize, bytes: usize, pixels: u32): void {
  post(half, bytes, pixels);
}

export function endMerge(): void {
  merged();
}

export function awaitHalf(half: usize): void {
  waitForHalf(half);
}

export function endTurn(_sequencer: usize, _item: u32): void {
  passTurn();
}
