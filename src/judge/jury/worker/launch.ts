import { toJson } from "../../../authoring/worker/wire.ts";
import type { Executable } from "../../../languages/executable.ts";
import type { ConstantValues } from "../../../model/problem.ts";
import { toolkitFile } from "../../../model/toolkit.ts";
import type { Launch } from "../../../sandbox/spec.ts";

/** The caller appends the paths of the input, the file for the checker and the answer, as for a testlib interactor. */
export function interactorLaunch(executable: Executable, constants: ConstantValues, memoryKiB: number): Launch {
  return workerLaunch(executable, memoryKiB, "interact", toJson(constants));
}

export function workerLaunch(
  executable: Executable,
  memoryKiB: number,
  mode: "serve" | "interact",
  ...args: string[]
): Launch {
  const { argv, env, read } = executable.launch(memoryKiB);
  const { bundle } = executable;
  if (!bundle) throw new Error(`a ${executable.language} program is no module`);
  const worker = toolkitFile("dist/worker.cjs");
  // The runtime's flags size its heap and stack, so that a checker may recurse as deep as a solution.
  const runtime = argv.filter((word, place) => place === 0 || word.startsWith("--"));
  return { argv: [...runtime, worker, mode, bundle, ...args], env, read: [...read, worker, bundle] };
}
