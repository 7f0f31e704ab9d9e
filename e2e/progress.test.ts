import { stripVTControlCharacters } from "node:util";
import { execa } from "execa";
import { expect, test } from "vitest";
import { BIN, folderOf, lacks } from "./testing/ojpack.ts";
import { ANSWER, c, sumPackage } from "./testing/sum.ts";

test.skipIf(lacks("script"))("on a terminal, bars show the work under way and are gone before the result", async () => {
  const cwd = sumPackage({ "solutions/accepted/sleepy.c": c(`usleep(300000); ${ANSWER}`) });
  const env = { OJPACK_CACHE: folderOf({}, "cache"), TERM: "xterm", CI: "", NODE: process.execPath, BIN };
  // `script` gives the command a pseudo-terminal.
  const command = 'stty cols 100 rows 40; "$NODE" "$BIN" build';
  const { stdout } = await execa("script", ["-qec", command, "/dev/null"], { cwd, env, stdin: "ignore" });
  const lastErase = stdout.lastIndexOf("\x1b[2K");
  const [live, final] = [stdout.slice(0, lastErase), stdout.slice(lastErase)].map(stripVTControlCharacters);
  expect(live).toMatch(/compile +[━─]{28} \d\/3/);
  expect(live).toMatch(/judge +[━─]{28} [0-5]\/6/);
  expect(final).toMatch(/sleepy\.c +AC.*Build passed/s);
  expect(final).not.toMatch(/[━─]{28}/);
  expect(stdout.lastIndexOf("\x1b[?25h")).toBeGreaterThan(stdout.lastIndexOf("\x1b[?25l"));
});
