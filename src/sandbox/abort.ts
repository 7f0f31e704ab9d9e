const listeners = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls `listener` on abort, or at once after one, and gives a function that stops listening. Thousands of runs may share one signal, whose
 * own `addEventListener` takes linear time and warns past ten.
 */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  if (!signal || signal.aborted) return () => {};
  const shared = listeners.get(signal) ?? listen(signal);
  shared.add(listener);
  return () => shared.delete(listener);
}

function listen(signal: AbortSignal): Set<() => void> {
  const shared = new Set<() => void>();
  listeners.set(signal, shared);
  signal.addEventListener("abort", () => {
    for (const listener of shared) listener();
  });
  return shared;
}
