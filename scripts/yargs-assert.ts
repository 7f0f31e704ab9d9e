// What yargs takes from node:assert. Loading the real module, and the error that yargs has it throw, costs 3 ms a command.

export function strictEqual(actual: unknown, expected: unknown): void {
  if (!Object.is(actual, expected)) throw new Error(`yargs expected ${expected}, not ${actual}`);
}

export function notStrictEqual(actual: unknown, unwanted: unknown): void {
  if (Object.is(actual, unwanted)) throw new Error(`yargs did not expect ${actual}`);
}
