import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { BIN, folderOf, REPOSITORY, write } from "./testing/ojpack.ts";

const PAGES = ["tutorial.md", "mock-contest.md", "mock-contest.zh.md", "debugging.md", "debugging.zh.md"];
const FAILURE = /^(error:|FAIL|\d+ submissions: .*WA)/;

test.each(PAGES)("the listings and commands of %s do what the page shows", async (page) => {
  let cwd = folderOf({}, "work");
  const env = { NODE: process.execPath, BIN, OJPACK_CACHE: join(dirname(cwd), "cache") };
  const steps = stepsOf(readFileSync(join(REPOSITORY, "docs", page), "utf8"));
  expect(steps.map(({ command }) => command)).toContainEqual(expect.stringMatching(/^ojpack (build|stress)/));

  for (const { file, text, command, shown } of steps) {
    if (file) write(cwd, { [file]: text });
    else if (command.startsWith("cd ")) cwd = resolve(cwd, command.slice("cd ".length));
    else {
      const script = `ojpack() { "$NODE" "$BIN" "$@"; }; ${command} 2>&1`;
      const { stdout, exitCode } = await execa("sh", ["-c", script], { cwd, env, reject: false });
      expect(stdout, command).toMatch(patternOf(shown));
      expect(exitCode, `${command}\n${stdout}`).toBe(shown.some((line) => FAILURE.test(line)) ? 1 : 0);
    }
  }
});

/** A `console` block holds commands and parts of their output. Any other is the file that the text before it ends on. */
function stepsOf(page) {
  return new MarkdownIt().parse(page, {}).flatMap(({ type, info, content }, index, tokens) => {
    if (type !== "fence") return [];
    if (info !== "console") return { file: /`([^`]+)`[:：]$/.exec(tokens[index - 2].content)[1], text: content };
    const [, ...calls] = content.split(/^\$ /m);
    return calls.map((call) => call.trimEnd().split("\n")).map(([command, ...shown]) => ({ command, shown }));
  });
}

/** These whole lines, in order, among others. `…` stands for any text. */
function patternOf(lines) {
  const patterns = lines.map((line) => line.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("…", ".*"));
  return new RegExp(patterns.map((pattern) => `^${pattern}$`).join("[^]*"), "m");
}
