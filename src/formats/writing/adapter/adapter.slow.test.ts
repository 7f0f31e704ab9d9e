import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { digestFile } from "../../../cache/digest.ts";
import { findDifference } from "../../../judge/compare/compare.ts";
import { adapterSource } from "./adapter.ts";

const folder = mkdtempSync(join(tmpdir(), "ojpack-adapter-"));
afterAll(() => rmSync(folder, { recursive: true }));

const ALIKE = [
  ["yes", "YES", "no"],
  ["1", "1.0", "+1", "01", "1.", "1e0", "0x1", "1.001", "0.999", "1.0011", "1e"],
  ["0", "-0", ".001", "-1e-3", "nan", "inf", "1e999", ".", "-"],
  ["9007199254740993", "9007199254740992", "-9007199254740993", "+09007199254740993"],
  [" ", "\t", "  ", "\v"],
  ["\n", "\r\n", " \n", "\n\n", ""],
  ["\xff", "\0", "\xdf"],
];
const pieces = fc.constantFrom(...ALIKE).chain((kin) => {
  const one = fc.constantFrom(...kin);
  return fc.oneof(
    fc.tuple(one, one),
    one.map((piece) => [piece, piece]),
  );
});

test.each([
  { by: "tokens" },
  { by: "tokens", ignoreCase: true, exactSpace: true },
  { by: "tokens", absolute: 0.001 },
  { by: "tokens", absolute: 1, relative: 0.001, exactIntegers: true },
  { by: "lines" },
  { by: "line-tokens" },
  { by: "line-tokens-skip-blank" },
  { by: "exact-lines" },
  { by: "exact" },
])("the exported comparison %j agrees with the built-in one", (comparison) => {
  const program = join(folder, "compare");
  const input = adapterSource({ judge: "hustoj", comparison });
  execFileSync("g++", ["-std=c++11", "-Wall", "-Werror", "-o", program, "-x", "c++", "-"], { input });
  const verdicts = new Set();
  const agree = (pairs, glue) => {
    const [output, answer] = [0, 1].map((side) => {
      const location = join(folder, `side${side}`);
      writeFileSync(location, pairs.map((pair) => pair[side]).join(glue), "latin1");
      return { location, ...digestFile(location) };
    });
    const { status } = spawnSync(program, ["/dev/null", answer.location, output.location]);
    expect(status).toBe(findDifference(output, answer, comparison) ? 1 : 0);
    verdicts.add(status);
  };
  fc.assert(fc.property(fc.array(pieces, { maxLength: 3 }), fc.constantFrom(" ", "\n", ""), agree), {
    seed: 1,
    numRuns: 250,
  });
  expect(verdicts.size).toBe(2);
});

/** An adapter around a shell script, called with an answer of "3". */
function adapted(spec, role, script) {
  const program = join(folder, "adapted");
  const tool = { command: ["sh", "-c", script, "sh"], convention: "testlib", args: [] };
  const input = adapterSource({ ...spec, [role]: tool });
  execFileSync("g++", ["-std=c++11", "-Wall", "-Werror", "-o", program, "-x", "c++", "-"], { input });
  writeFileSync(join(folder, "answer"), "3\n");
  return [program, ["/dev/null", "/dev/null", join(folder, "answer")]];
}

test.each([
  ["hydro", "checker", 3, /^$/],
  ["hydroInteractor", "interactor", 3, /^status\(31\) the jury's program failed/],
  ["hustoj", "checker", 4, /not the solution: FAIL broken/],
])("%s is told of the jury's failure in its own way", (judge, role, status, words) => {
  const run = spawnSync(...adapted({ judge }, role, "echo FAIL broken >&2; exit 3"), { encoding: "utf8" });
  expect(run).toMatchObject({ status, stderr: expect.stringMatching(words) });
});

test("what an interactor writes down is compared with the answer, unless it is nothing", () => {
  const call = adapted({ judge: "testlib", comparison: { by: "tokens" } }, "interactor", 'cat >"$2"');
  expect(["3", "4", ""].map((input) => spawnSync(...call, { input }).status)).toEqual([0, 1, 0]);
});

test("an interactor that closes its output ends the solution's input", async () => {
  const child = spawn(...adapted({ judge: "testlib" }, "interactor", "exec >&-; read word; test $word = bye"));
  child.stdout.on("end", () => child.stdin.end("bye\n")).resume();
  expect(await once(child, "exit")).toEqual([0, null]);
});
