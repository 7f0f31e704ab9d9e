const actions = new Set<() => void>();

/** Runs `action` if the process exits before the returned function is called. All actions share one listener. */
export function onExit(action: () => void): () => void {
  if (actions.size === 0) process.on("exit", runActions);
  actions.add(action);
  return () => {
    actions.delete(action);
    if (actions.size === 0) process.off("exit", runActions);
  };
}

function runActions(): void {
  for (const action of actions) action();
}
