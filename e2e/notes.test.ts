import { join } from "node:path";
import { expect, test } from "vitest";
import { SQUARE } from "../src/pages/testing/statements.ts";
import { unzip } from "./testing/exports.ts";
import { errors, ojpack, snapshot } from "./testing/ojpack.ts";
import { sumPackage } from "./testing/sum.ts";

const STATEMENT = "Shown <!-- PRIVATE\n\nPRIVATE --> $a % PRIVATE$.\n\n[//]: # (PRIVATE)\n\n![](a.svg)\n";

test.each(["icpc", "kattis", "domjudge", "hydro", "fps", "luogu"])("no note reaches the %s export", async (format) => {
  const cwd = sumPackage({ "statement/en.md": STATEMENT, "statement/a.svg": `<!-- PRIVATE -->${SQUARE}` });
  // Without a browser the page stays HTML, which can be searched.
  expect(errors(await ojpack(["export", format], { cwd, env: { CHROME_PATH: "/nonexistent" } }))).toEqual([]);
  const texts = [];
  for (const [name, text] of Object.entries(snapshot(join(cwd, "out")))) {
    texts.push(...(name.endsWith(".zip") ? Object.values(snapshot(await unzip(join(cwd, "out", name)))) : [text]));
  }
  const whole = texts.join("\n");
  const decoded = whole.match(/[\w+/]{40,}/g).map((run) => Buffer.from(run, "base64").toString("latin1"));
  expect(whole).toContain("Shown");
  expect(whole + decoded).not.toContain("PRIVATE");
});
