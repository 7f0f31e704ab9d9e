import { expect, test } from "vitest";
import { showJudging } from "./judge-view.ts";

const look = { paint: (_, text) => text };
const show = (result) => showJudging(look, { submissions: [], problems: [], skipped: [], ...result }).join("\n");

test("a row names its missing files once, after the other notes", () => {
  const missing = (problem) => ({ kind: "no-file", problem, message: `${problem}: no file` });
  const notes = [missing("a"), { kind: "near-miss", problem: "b", message: "b: b.docx does not count" }, missing("c")];
  const ranking = [{ rank: 1, contestant: "Ann", total: 0, problems: { a: null, b: null, c: null }, notes }];
  expect(show({ ranking })).toMatch(/Ann .* b: b\.docx does not count; a, c: no file$/);
});

test("a compile error's line gives the error, even if the path holds that word", () => {
  const path = "errors/a.c";
  const message = `${path}: In function 'main':\n${path}:3:2: error: expected ';'`;
  const submissions = Array(6).fill({ path, verdict: "CE", message, tests: [] });
  expect(show({ submissions, ranking: [] })).toMatch(/^errors\/a\.c: CE 3:2: error: expected ';'$/m);
});
