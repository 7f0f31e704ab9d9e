import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { languageOf } from "../../languages/catalog.ts";
import { type Diagnostic, warning } from "../../model/diagnostic.ts";
import type { TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";

const USERS = { generators: "no entry of the test plan calls it", checker: "problem.yaml does not name it" };

export async function unusedPrograms(_: TestData, { problem, programs }: OpenPackage): Promise<Diagnostic[]> {
  const { root, languages } = problem;
  const used = await programs.sourceFiles();
  return Object.entries(USERS).flatMap(([folder, cause]) =>
    (existsSync(join(root, folder)) ? readdirSync(join(root, folder), { withFileTypes: true }) : [])
      .filter((entry) => entry.isFile() && !/^[._]|\.d\.ts$/.test(entry.name))
      .map(({ name }) => ({ path: `${folder}/${name}`, location: join(root, folder, name) }))
      .filter((program) => !used.has(program.location) && languageOf(program, languages))
      .map(({ path }) => warning("unused-program", `is unused: ${cause}`, { file: path })),
  );
}
