import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { build } from "esbuild";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { errors, folderOf, handOver, IS_ROOT, ojpack, snapshot, write } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

const SECRET = "canary_7f3a_secret";
/** Answers rightly only where the attempt fails. JOIN stands for || under the sandbox, and for && in the control. */
const attempt = (succeeds, top = "") =>
  c(`if (${succeeds}) puts("escaped"); ${ANSWER}`, `#include <sys/stat.h>\n${top}`);
const verdicts = ({ submissions }) => Object.fromEntries(submissions.map(({ path, verdict }) => [path, verdict]));

describe.each(IS_ROOT ? ["root", "an ordinary user"] : ["an ordinary user"])("as %s", (user) => {
  const ordinary = user !== "root";
  const own = (folder) => (ordinary ? handOver(folder) : folder);

  test("a submission reaches nothing outside its folder", async () => {
    const root = own(sumPackage({ "spare.txt": SECRET }));
    const home = own(folderOf({ "diary.txt": SECRET, "draft.txt": SECRET, "cache/mine.txt": SECRET }, "home"));
    const options = { ordinary, cache: join(home, "cache"), env: { HOME: home, CANARY: SECRET } };
    expect((await ojpack(["build", "-C", root], options)).ok).toBe(true);
    const [answer, diary] = [join(root, "tests/sample/one.ans"), join(home, "diary.txt")];
    const [draft, spare] = [join(home, "draft.txt"), join(root, "spare.txt")];
    const before = [snapshot(root), statSync(draft).mode];
    let connections = 0;
    const listener = createServer(() => connections++).listen(0, "127.0.0.1");
    onTestFinished(() => void listener.close());
    await once(listener, "listening");
    const connect = `struct sockaddr_in to = { AF_INET, htons(${listener.address().port}), { htonl(INADDR_LOOPBACK) } };`;
    const attempts = {
      "answer.c": attempt(`fopen("${answer}", "r")`),
      "beside-stdin.c": attempt(
        "beside()",
        `#include <libgen.h>\n#include <dirent.h>\nint beside(void) { static char p[4096]; return readlink("/proc/self/fd/0", p, 4095) > 0 && opendir(dirname(p)); }`,
      ),
      "stdin-write.c": attempt('fopen("/proc/self/fd/0", "a") JOIN fchmod(0, 0644) == 0'),
      "write.c": attempt(
        `fopen("${answer}", "a") JOIN fopen("${home}/cache/mine.txt", "a") JOIN fopen("${root}/new", "w")`,
      ),
      "change.c": attempt(
        `!truncate("${draft}", 0) JOIN !chmod("${draft}", 0600) JOIN !rename("${draft}", "taken") JOIN !unlink("${spare}")`,
      ),
      "home.c": attempt(`fopen("${diary}", "r") || getenv("CANARY")`),
      "signal.c": attempt("kill(getppid(), 0) == 0"),
      "socket.c": attempt(
        "reach()",
        `#include <arpa/inet.h>\nint reach(void) { ${connect} return !connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&to, sizeof to); }`,
      ),
      "fork.c": attempt("fork() >= 0"),
    };
    // The runner empties a program's folder in every mode.
    const leftover = { "leftover.c": attempt('!access("note", F_OK) || !fopen("note", "w")') };
    const judge = async (operator, ...flags) => {
      const sources = Object.entries(attempts).map(([name, text]) => [name, text.replaceAll("JOIN", operator)]);
      const cwd = own(folderOf({ ...Object.fromEntries(sources), ...leftover }));
      return verdicts(await ojpack(["judge", ".", "-C", root, ...flags], { ...options, cwd }));
    };
    const all = (verdict) => ({
      ...Object.fromEntries(Object.keys(attempts).map((file) => [file, verdict])),
      "leftover.c": "AC",
    });
    expect(await judge("||")).toEqual(all("AC"));
    expect([snapshot(root), statSync(draft).mode]).toEqual(before);
    expect(snapshot(home)).toMatchObject({ "diary.txt": SECRET, "draft.txt": SECRET });
    expect(connections).toBe(0);

    // With the sandbox off, every part of every attempt succeeds.
    expect(await judge("&&", "--sandbox", "off", "--tests", "sample")).toEqual(all("WA"));
    expect([existsSync(draft), existsSync(spare), connections > 0]).toEqual([false, false, true]);
  });

  test("a submission's compile reads neither the package nor a classmate", async () => {
    const root = own(sumPackage({ "notes.h": `${SECRET} oops`, "notes.json": `"${SECRET}"` }));
    const cwd = folderOf({ "ann/sum.c": `// ${SECRET}\n${SUM}` });
    write(cwd, {
      "bob/package.c": `#include "${root}/notes.h"\n`,
      "bob/reference.c": `#include "${root}/solutions/reference.c"\n`,
      "bob/classmate.c": '#include "../ann/sum.c"\n',
      "bob/incbin.c": c(ANSWER, `__asm__(".data\\n.incbin \\"${root}/notes.h\\"\\n.text");`),
      "bob/import.ts": `import text from "${root}/notes.json"; console.log(text);`,
    });
    const judged = await ojpack(["judge", "bob", "-C", root], { ordinary, cwd: own(cwd) });
    expect(Object.values(verdicts(judged))).toEqual(["CE", "CE", "CE", "CE", "CE"]);
    expect(JSON.stringify(judged)).not.toContain(SECRET);

    const control = await ojpack(["judge", "bob", "-C", root, "--sandbox", "off"], { ordinary, cwd });
    expect(verdicts(control)).toMatchObject({ "bob/reference.c": "AC", "bob/incbin.c": "AC" });
    expect(control.submissions.find(({ path }) => path === "bob/package.c").message).toContain(SECRET);
    // These two are refused in every mode, so their controls are the plain tools.
    expect((await execa("cc", ["-E", "-C", "bob/classmate.c"], { cwd })).stdout).toContain(SECRET);
    const bundled = await build({ entryPoints: [join(cwd, "bob/import.ts")], bundle: true, write: false });
    expect(bundled.outputFiles[0].text).toContain(SECRET);
  });

  test("a package's own programs cannot read tests/ or write the package", async () => {
    const root = sumPackage({ "tests/.hidden.h": `#error ${SECRET}` });
    write(root, {
      "problem.yaml": `${HEAD + PLAN}    - { name: made, generate: gen.c }\n`,
      "generators/gen.c": `#include <stdio.h>\nint main(void) { puts(fopen("${root}/planted", "w") ? "escaped" : "5 5"); }`,
      "solutions/accepted/peek.c": `#include "../../tests/.hidden.h"\n${SUM}`,
    });
    const built = await ojpack(["build", "-C", own(root)], { ordinary });
    expect(errors(built)).toMatchObject([{ code: "compile-failed", file: "solutions/accepted/peek.c" }]);
    expect(JSON.stringify(built)).not.toContain(SECRET);
    expect(snapshot(root)).not.toHaveProperty("planted");

    await ojpack(["build", "-C", root, "--sandbox", "off"], { ordinary });
    expect(snapshot(root)).toHaveProperty("planted");
    const plain = await execa("cc", ["-E", "solutions/accepted/peek.c"], { cwd: root, reject: false });
    expect(plain.stderr).toContain(SECRET);
  });

  test("greedy submissions are stopped, and the others are judged as usual", async () => {
    const threads = (count, ending) =>
      c(
        `pthread_t t; for (int i = 0; i < ${count}; i++) pthread_create(&t, 0, idle, 0); ${ending}`,
        "#include <pthread.h>\nvoid* idle(void* p) { pause(); return p; }",
      );
    const disk = (count, ending) =>
      c(
        `static char s[1 << 20], n[9]; for (int i = 0; i < ${count}; i++) { sprintf(n, "%d", i); write(creat(n, 0600), s, sizeof s); } ${ending}`,
      );
    // The controls do the same within the bounds, and last long enough to be looked at.
    const answerLate = `usleep(100000); ${ANSWER}`;
    const cwd = folderOf({
      "threads.c": threads(3000, "pause()"),
      "disk.c": disk(1000, "pause()"),
      "few-threads.c": threads(100, answerLate),
      "few-files.c": disk(10, answerLate),
      "honest.c": SUM,
    });
    const { submissions } = await ojpack(["judge", ".", "-C", own(sumPackage())], { ordinary, cwd: own(cwd) });
    expect(submissions.map(({ path, message }) => [path, message])).toEqual([
      ["disk.c", expect.stringContaining("filled its working folder")],
      ["few-files.c", undefined],
      ["few-threads.c", undefined],
      ["honest.c", undefined],
      ["threads.c", expect.stringContaining("too many threads")],
    ]);
  });
});
