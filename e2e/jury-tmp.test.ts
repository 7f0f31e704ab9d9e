import { chmodSync } from "node:fs";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { expect, test } from "vitest";
import { BIN, folderOf, handOver, ojpack } from "./testing/ojpack.ts";
import { icpcSum } from "./testing/search.ts";
import { c } from "./testing/sum.ts";

const CHECKER = "output_validator/run";
const lacksNamespaces = !process.env.CI && execaSync("unshare", ["-Urm", "true"], { reject: false }).failed;

function checkedThrough(place) {
  const root = icpcSum({
    [CHECKER]: `#!/bin/sh\ncopy=$(mktemp -p ${place}) || exit 1\ncat > "$copy"\ncmp -s "$copy" "$2" && exit 42\nexit 43\n`,
    "submissions/wrong_answer/zero.c": c('puts("0")'),
  });
  chmodSync(join(root, CHECKER), 0o755);
  return root;
}

/** Runs the command in a user namespace that allows no further one. The machine's own setting is untouched. */
function withoutNamespaces(args, cwd, cache) {
  const script = 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"';
  const command = ["-Ur", "sh", "-c", script, "sh", process.execPath, BIN, ...args];
  return execa("unshare", command, { cwd, reject: false, all: true, env: { OJPACK_CACHE: cache } });
}

const verdicts = ({ solutions }) => solutions.map(({ verdict }) => verdict);
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test.skipIf(lacksNamespaces).each([false, true])("a checker may write under /tmp (ordinary: %s)", async (ordinary) => {
  const cwd = checkedThrough("/tmp");
  const built = await ojpack(["build"], { cwd: ordinary ? handOver(cwd) : cwd, ordinary });
  expect(verdicts(built)).toEqual(["AC", "WA"]);
  expect(codes(built)).not.toContain("tmp-closed");
});

test.skipIf(lacksNamespaces)("without user namespaces, only a program that names /tmp gets a warning", async () => {
  const [cwd, cache] = [checkedThrough("/tmp"), folderOf()];
  const { all } = await withoutNamespaces(["build"], cwd, cache);
  expect(all.split("\n")[0]).toMatch(/output_validator.*names \/tmp/);
  const again = JSON.parse((await withoutNamespaces(["build", "--json"], cwd, cache)).stdout);
  expect(codes(again)).toContain("tmp-closed");
  // What it said without /tmp is not used where it has one.
  expect(verdicts(await ojpack(["build"], { cwd, cache }))).toEqual(["AC", "WA"]);
  const other = JSON.parse((await withoutNamespaces(["build", "--json"], checkedThrough("$TMPDIR"), cache)).stdout);
  expect(verdicts(other)).toEqual(["AC", "WA"]);
  expect(codes(other)).not.toContain("tmp-closed");
});
