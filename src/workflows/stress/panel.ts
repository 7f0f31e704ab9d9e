import { Contestant } from "../../judge/contestant.ts";
import { JURY_MEMORY_KIB } from "../../judge/tool.ts";
import { languageOf } from "../../languages/compiler.ts";
import { warning } from "../../model/diagnostic.ts";
import type { Limits, Program } from "../../model/problem.ts";
import type { Courtroom } from "../judging/courtroom.ts";
import { bySize } from "../search/specimen.ts";
import { type Solver, trustedPrograms } from "../search/trusted.ts";
import type { Workshop } from "../workshop.ts";

/** Quickest to start first. */
const NATIVE = ["c", "cpp", "rust", "go"];
/** Each one that is timed must be compiled. */
const MOST_RIVALS = 3;

export interface Member extends Solver {
  limits: Limits;
}

/** The solutions that a suspect is held against. All are unset in a package that has none. */
export interface Panel {
  /** Answers during the search. */
  fastest?: Member;
  /** Confirms a finding: the reference, unless that is the suspect. */
  authority?: Member;
  oracle?: Member;
}

export async function choosePanel(workshop: Workshop, room: Courtroom, suspect: Program): Promise<Panel> {
  const { problem, diagnostics } = workshop;
  const limits = {
    ...room.limits,
    memoryKiB: Math.max(room.limits.memoryKiB, problem.limits.memoryKiB),
    timeMs: 2 * Math.max(room.limits.timeMs, problem.derivedTime ? 0 : problem.limits.timeMs),
  };
  const seat = async (program: Program | undefined, own: Limits = limits): Promise<Member | undefined> => {
    const compiled = program && (await workshop.compile(program, "solution"));
    return program && compiled?.kind === "ready"
      ? { path: program.path, executable: compiled.executable, limits: own }
      : undefined;
  };
  const isOther = (program: Program | undefined): boolean => program?.location !== suspect.location;
  const trusted = trustedPrograms(problem);
  const others = trusted.filter(isOther);
  const rivals = others.slice(1).filter((program) => NATIVE.includes(languageOf(program, problem.languages) ?? ""));
  const roomy = { ...limits, memoryKiB: Math.max(limits.memoryKiB, JURY_MEMORY_KIB) };
  const [oracle, ...seated] = await Promise.all([
    isOther(problem.oracle?.program) ? seat(problem.oracle?.program, roomy) : undefined,
    ...[others[0], ...rivals.slice(0, MOST_RIVALS)].map((program) => seat(program)),
  ]);
  // Other accepted solutions often share the reference's idea, and so its mistakes.
  if (oracle && !isOther(problem.reference)) return { fastest: oracle, authority: oracle };

  const members = seated.filter((member) => member !== undefined);
  const authority = members[0] ?? oracle ?? (await seat(trusted[0]));
  if (members.length === 0 && !oracle) {
    const reach = authority
      ? "beyond the stored tests, only a crash can be found"
      : "only the stored tests can be tried";
    diagnostics.push(warning("no-trusted-solution", `no other accepted solution runs here, so ${reach}`));
  }
  if (members.length < 2) return { fastest: authority, authority, oracle: authority === oracle ? undefined : oracle };
  const times = await Promise.all(members.map((member) => timeOnFewTests(room, member)));
  return { fastest: members[times.indexOf(Math.min(...times))], authority, oracle };
}

/** The build has mostly measured these already. Infinity for a solution that fails. */
async function timeOnFewTests({ jury, tests, limits }: Courtroom, { executable }: Member): Promise<number> {
  const contestant = new Contestant(jury, executable, { limits });
  const sorted = tests.toSorted(bySize);
  const chosen = new Set([0, 0.25, 0.5, 0.75].flatMap((share) => sorted[Math.floor(share * sorted.length)] ?? []));
  const results = await Promise.all([...chosen].map((test) => contestant.judge(test)));
  return results.reduce((sum, { verdict, cpuMs }) => sum + (verdict === "AC" ? cpuMs : Infinity), 0);
}
