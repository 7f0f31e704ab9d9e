import { isOtherConvention } from "../../../model/conventions.ts";
import type { Comparison, JuryTool } from "../../../model/problem.ts";
import call from "./call.cpp?raw";
import compare from "./compare.cpp?raw";
import others from "./others.cpp?raw";
import passing from "./passes.cpp?raw";
import readOnly from "./read-only.cpp?raw";
import wrap from "./wrap.cpp?raw";

/** These and `Counting`, `Term` and the ceilings are explained in call.cpp. */
export type Judge =
  | "icpc"
  | "domjudge"
  | "hydroKattis"
  | "testlib"
  | "hydro"
  | "hydroInteractor"
  | "hustoj"
  | "hustojInteractor"
  | "polygon"
  | "cms"
  | "cmsManager";
export type Counting = "verdict" | "all" | "share";
export type Term = [input: number, place: number, counting: Counting, worth: number, padding: number];

/** `command` starts the tool. In it, "./NAME" is a file beside the adapter, and "" the adapter itself. */
export interface WrappedTool extends Pick<JuryTool, "convention" | "args" | "points" | "extraCredit"> {
  command: string[];
  /** Its sources, the entry first, where they lie beside the adapter. */
  files?: string[];
  flags?: string[];
}

/** What an adapter does. It is stored on the adapter's first line, where `import` reads it. */
export interface AdapterSpec {
  judge: Judge;
  comparison?: Comparison;
  checker?: WrappedTool;
  interactor?: WrappedTool;
  /** For a test that neither `terms` nor the judge's flags describe. The default is "verdict". */
  counting?: Counting;
  terms?: Term[];
  ceilings?: [input: number, points: number][];
  /** Explained in passes.cpp. */
  passes?: { count: number; byOutput: boolean };
}

/** The other conventions tell a checker what its test is worth, which an export may not keep. */
export function adaptedConventions(checksAlone: boolean): string[] {
  return ["testlib", "icpc", ...(checksAlone ? ["hustoj", "qduoj", "syzoj"] : [])];
}

const HEADING = "// Written by ojpack: ";

/** C++11 that adapts a comparison, checker or interactor to a judge. Append the source of a tool whose command is "". */
export function adapterSource(spec: AdapterSpec): string {
  const { judge, comparison, checker, interactor, counting = "verdict", terms = [], ceilings = [], passes } = spec;
  const tools = [interactor, checker].filter((tool) => tool !== undefined);
  const judges = [...tools.map(toolLiteral), ...(comparison ? [comparisonLiteral(comparison)] : [])].join(", ");
  const special = specialJury(spec);
  const ruling =
    tools.length > 0
      ? `${special?.made ?? "Jury(call, argv[0])"}.${interactor ? "interact" : "check"}(${judges})`
      : `compare(call.output, call.answer, ${judges})`;
  const table = (rows: unknown[][]): string => `{${rows.map((row) => `\n    {${row.join(", ")}},`).join("")}}`;
  const work = `  using namespace ojpack;
  Call call(${judge}, ${counting}, argc, argv);${passes ? `\n  Passes passes(call, ${passes.count}, ${passes.byOutput});` : ""}
  call.identify(${table(terms)}, ${table(ceilings)});
  const int code = ${passes ? "passes" : "call"}.report(${ruling});\n`;
  const start = tools.some(({ command }) => command[0] === "")
    ? `// Runs before main, and starts this program again for the code below.
__attribute__((constructor(101))) static void ojpack_adapt(int argc, char** argv) {
  if (std::getenv("OJPACK_ADAPTED")) return;
${work}  _exit(code);\n}\n`
    : `int main(int argc, char** argv) {\n${work}  return code;\n}\n`;
  // `import` knows an adapter by its exact text, so the text of wrap.cpp itself must not change.
  const jury = special ? [wrap.replace(" private:", " protected:"), special.source] : [wrap];
  const parts = [...(comparison ? [compare] : []), ...(tools.length > 0 ? jury : [])];
  return [`${HEADING}${JSON.stringify(spec)}\n${call}`, ...parts, start, ""].join("\n");
}

/** The class that stands in for wrap.cpp's `Jury`, where one does. */
function specialJury({
  judge,
  checker,
  interactor,
  comparison,
  passes,
}: AdapterSpec): { made: string; source: string } | undefined {
  if (passes) return { made: "PassJury(passes, argv[0])", source: passing };
  const convention = (interactor ?? checker)?.convention;
  if (isOtherConvention(convention)) return { made: `OtherJury(call, argv[0], "${convention}")`, source: others };
  const isForCms = judge === "cms" || (judge === "cmsManager" && comparison);
  return isForCms && convention === "testlib" ? { made: "ReadOnlyJury(call, argv[0])", source: readOnly } : undefined;
}

export function wrapped(
  { convention, args, points, extraCredit }: Omit<JuryTool, "program">,
  command: string[],
): WrappedTool {
  return { command, convention, args, points, extraCredit };
}

/** The spec of an adapter that nobody has changed, and the source that follows it. */
export function readAdapter(source: Buffer): { spec: AdapterSpec; rest: Buffer } | undefined {
  const line = source.toString("utf8", 0, Math.max(0, source.indexOf("\n")));
  if (!line.startsWith(HEADING)) return undefined;
  try {
    const spec: AdapterSpec = JSON.parse(line.slice(HEADING.length));
    const own = Buffer.from(adapterSource(spec));
    return own.equals(source.subarray(0, own.length)) ? { spec, rest: source.subarray(own.length) } : undefined;
  } catch {
    return undefined;
  }
}

function comparisonLiteral(comparison: Comparison): string {
  const {
    ignoreCase = false,
    exactSpace = false,
    exactIntegers = false,
    absolute,
    relative,
  } = comparison.by === "tokens" ? comparison : {};
  const numeric = absolute !== undefined || relative !== undefined;
  const tolerances = [absolute, relative].map((tolerance = 0) => tolerance.toExponential());
  return `Comparison{${[comparison.by.replaceAll("-", "_"), ignoreCase, exactSpace, exactIntegers, numeric, ...tolerances].join(", ")}}`;
}

function toolLiteral({ convention, command, args, points = "fraction", extraCredit = false }: WrappedTool): string {
  // Two bare literals in braces would be taken for a pair of iterators.
  const list = (words: string[]): string => `{${words.map((word) => `std::string(${literal(word)})`).join(", ")}}`;
  return `Tool{${convention === "icpc" ? convention : "testlib"}, ${list(command)}, ${list(args)}, ${points}, ${extraCredit}}`;
}

/** One literal a line. The question mark is escaped against trigraphs. */
function literal(text: string): string {
  const escaped = Buffer.from(text)
    .toString("latin1")
    .replace(/["\\?]/g, "\\$&")
    .replace(/[^\n -~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `"${escaped.replaceAll("\n", '\\n"\n    "')}"`;
}
