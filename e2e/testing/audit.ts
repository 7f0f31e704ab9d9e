import { ojpack } from "./ojpack.ts";
import { c, HEAD, sumPackage } from "./sum.ts";

export const audit = (cwd, ...args) => ojpack(["audit", ...args], { cwd });
export const changes = (list) => list.map(({ after }) => after);

/** Needs a test with a < b, and one with a > b. */
export const DISTANCE = {
  "solutions/reference.c": c('long d = a - b;\n  if (d < 0) d = -d;\n  printf("%ld\\n", d)'),
  "solutions/reference.py": "a, b = map(int, input().split())\nd = a - b\nif d < 0:\n    d = -d\nprint(d)\n",
  "solutions/reference.js": `let text = "";
process.stdin.on("data", (piece) => { text += piece; }).on("end", () => {
  let d = text.split(" ").reduce((a, b) => a - b);
  if (d < 0) d = -d;
  console.log(d);
});\n`,
};

export function distancePackage(path = "solutions/reference.c") {
  const plan = 'tests:\n  secret:\n    - { name: one, input: "9 2\\n" } # kept\n';
  return sumPackage({
    "problem.yaml": HEAD.replace("solutions/reference.c", path) + plan,
    "validators/input.ts": `import { defineInput } from "ojpack";
      export default defineInput((input) => { input.int("a", 8, 10); input.int("b", 2, 12); input.endLine(); });`,
    "solutions/reference.c": undefined,
    [path]: DISTANCE[path],
  });
}
