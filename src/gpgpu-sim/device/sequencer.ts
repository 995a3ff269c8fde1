// The transfer sequencer (Park and Kim). Each thread draws into one half of a local frame buffer in its LMB, while the
// other half goes over the bus to a frame buffer that merges pixels itself.
//
// It is one work item's turn at a time, from item 0 up, and only that item's transfers are granted: one after another,
// in the order that it posted them. The turn passes when the item has called `endTurn` and its last transfer is merged.
// Items start in order, so the one whose turn it is has always started, and nothing can wait in a circle.
//
// The fast build has nothing in flight: a thread waits for its turn as it posts, and does the merging itself.

/** One for each launch, in system memory. The host writes it with `Device.resetSequencer`. */
@unmanaged
class Sequencer {
  turn: u32;
  /** The address of a word that is not 0 once a work item of this device has trapped. */
  fault: usize;
}

const NAP_NANOSECONDS: i64 = 100_000_000;
/** As long as the core pool waits for a sign of life. */
const NAPS_FOR_A_TURN = 600;

/** By a misaligned atomic store, since the optimiser deletes any path to `unreachable`. */
function trap(): void {
  atomic.store<u32>(1, 0);
}

function sleepUntilTurn(sequencer: usize, item: u32): void {
  for (let naps = 0, turn = atomic.load<u32>(sequencer); turn != item; turn = atomic.load<u32>(sequencer)) {
    // An item that has trapped, or lost its host thread, will never pass the turn on.
    if (atomic.load<u32>(changetype<Sequencer>(sequencer).fault) != 0 || naps == NAPS_FOR_A_TURN) trap();
    naps = atomic.wait<i32>(sequencer, turn, NAP_NANOSECONDS) == AtomicWaitResult.TIMED_OUT ? naps + 1 : 0;
  }
}

/**
 * Asks for the first `bytes` of `half`, which hold `pixels` pixels and their positions, to be sent and merged. The thread
 * goes on at once. The code from here to `endMerge` stands for the frame buffer's own hardware: it takes none of the
 * thread's time or the bus's, may use plain loads and stores on system memory, and calls no other operation.
 */
export function postTransfer(sequencer: usize, item: u32, _half: usize, _bytes: usize, _pixels: u32): void {
  sleepUntilTurn(sequencer, item);
}

export function endMerge(): void {
  // The thread was the hardware.
}

/**
 * Blocks until the last transfer that this thread posted from `half`, for this work item or an earlier one, is merged.
 * A thread calls it before it writes to the half.
 */
export function awaitHalf(_half: usize): void {
  // It was merged as it was posted.
}

/** Says that the item will post no more. Every item calls it once, last. The thread goes on to its next item at once. */
export function endTurn(sequencer: usize, item: u32): void {
  sleepUntilTurn(sequencer, item);
  atomic.store<u32>(sequencer, item + 1);
  atomic.notify(sequencer);
}
