import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Bench, newFolder, type Result, type Workload } from "../bench.ts";
import { rounded } from "../figures.ts";
import { builtPackage } from "../machine.ts";
import { withPeak } from "../own.ts";

const PROBLEMS = 5;
const TESTS_EACH = 10;
const FILE_MB = 500;

export const importing: Workload[] = [
  {
    id: "memory-import",
    title: `Own peak memory, importing an FPS file of ${FILE_MB} MB`,
    target: { atMost: 300, unit: " MB" },
    measure: importMemory,
  },
];

async function importMemory(bench: Bench): Promise<Result> {
  const place = { cwd: newFolder(bench, "ojpack/fps"), env: (await builtPackage(bench, bench.ojpack)).place.env };
  const file = join(place.cwd, "bank.xml");
  writeBank(file);
  const { peakMb, tests } = await withPeak<{ tests: number }>(bench, place, ["import", "bank.xml", "bank"]);
  assert.equal(tests, PROBLEMS * TESTS_EACH);
  return { ours: `${rounded(peakMb)} MB, for a file of ${rounded(statSync(file).size / 2 ** 20)} MB`, figure: peakMb };
}

/** Every test differs, so the cache can share nothing. */
function writeBank(file: string): void {
  const digits = (FILE_MB * 2 ** 20) / (PROBLEMS * TESTS_EACH * 2);
  appendFileSync(file, '<?xml version="1.0" encoding="UTF-8"?>\n<fps version="1.6">\n');
  for (let problem = 1; problem <= PROBLEMS; problem++) {
    appendFileSync(file, `<item><title>P${problem}</title><time_limit>1</time_limit><memory_limit>256</memory_limit>`);
    for (let test = 0; test < TESTS_EACH; test++) {
      for (const tag of ["test_input", "test_output"]) {
        const text = randomBytes(Math.ceil(digits / 2)).toString("hex");
        appendFileSync(file, `<${tag}><![CDATA[${text}\n]]></${tag}>\n`);
      }
    }
    appendFileSync(file, "</item>\n");
  }
  appendFileSync(file, "</fps>\n");
}
