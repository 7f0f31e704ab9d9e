// How many of the juries' wrong solutions ojpack's tests reject, without having seen them.
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { openScratch } from "../scratch.ts";
import { type Measured, measure } from "./measure.ts";
import { parseOptions } from "./options.ts";
import { findProblems } from "./problems.ts";
import { remarks, TABLE_HEAD, tableRow } from "./table.ts";

const options = parseOptions(process.argv.slice(2));
const problems = findProblems(options, openScratch(options.keep));
if (problems.length === 0) {
  console.error(`No package in ${options.packages} matches and has a grammar in ${options.grammars}.`);
  process.exit(2);
}

console.log(TABLE_HEAD);
const results: Measured[] = [];
for (const problem of problems) {
  const result = await measure(problem);
  if (!options.keep) rmSync(problem.scratch, { recursive: true, force: true });
  results.push(result);
  console.log(tableRow(problem.name, [result]));
}
for (const contest of new Set(results.map(({ name }) => dirname(name)))) {
  console.log(
    tableRow(
      `**${contest}**`,
      results.filter(({ name }) => dirname(name) === contest),
    ),
  );
}
console.log(["", ...results.flatMap(remarks)].join("\n"));
if (results.some(({ faults }) => faults.length > 0)) process.exitCode = 1;
