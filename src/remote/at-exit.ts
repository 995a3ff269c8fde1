// Programs often end without closing their contexts. What they have queued must still reach its file or its server.

const pending = new Set<() => void>();

function runPending(): void {
  for (const action of pending) action();
}

/** Returns a function that calls it off. */
export function atExit(action: () => void): () => void {
  if (pending.size === 0) process.on('exit', runPending);
  pending.add(action);
  return () => {
    pending.delete(action);
    if (pending.size === 0) process.off('exit', runPending);
  };
}
