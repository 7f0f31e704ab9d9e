import { stringify } from "yaml";
import type { OutputFile, PackedProblem } from "../../model/packed.ts";
import { buildScript, script, under } from "../writing/scripts.ts";

export const BT_SETTINGS: OutputFile[] = [
  // Without this, Node would read a bundle as an ES module if a package.json in a folder above says so.
  { path: "package.json", content: '{ "type": "commonjs" }\n' },
  {
    path: "languages.yaml",
    content: `# Has BAPCtools run solutions as ojpack did, in place of SpiderMonkey and PyPy.
javascript:
  compile: node --check {mainfile}
  run: node "{mainfile}"
python3:
  compile: python3 -m py_compile {files}
  run: python3 "{mainfile}"
`,
  },
];

/** What `bt validate` demands beyond the format. */
export function btFiles(problem: PackedProblem, output: { isCustom: boolean; isAdapted: boolean }): OutputFile[] {
  if (problem.interactor) return [];
  if (!output.isCustom || problem.passes) return under("answer_validators/unchanged", answerValidator(problem));
  // Unless told so, it expects a checker to forgive other spacing and letter case.
  const content = stringify({ output_validator_args: ["case_sensitive", "space_change_sensitive"] });
  return output.isAdapted ? [{ path: "data/valid_output/test_group.yaml", content }] : [];
}

function answerValidator({ tests }: PackedProblem): OutputFile[] {
  const pairs = new Set(tests.map(({ input, answer }) => `${input.hash} ${answer.hash}\n`));
  const run = [
    "# An exported input must have the answer that was exported with it. A new input may have any.",
    'known="$(dirname "$0")/hashes.txt"',
    'input=$(sha256sum <"$1" | cut -c 1-64)',
    'grep -q "^$input" "$known" || exit 42',
    'grep -qx "$input $(sha256sum | cut -c 1-64)" "$known" && exit 42',
    'echo "this is not the answer that was exported" >&2',
    "exit 43",
  ];
  return [{ path: "hashes.txt", content: [...pairs].join("") }, buildScript([]), script("run", run)];
}
