import type { Change } from "../../model/documents.ts";
import type { ClosingInput } from "./cover.ts";
import type { ExposedMutant } from "./examiner.ts";
import type { NewTest, Proposal } from "./fix.ts";

type Hole = ExposedMutant & { change: Change };

/**
 * Two ways to close the holes. One uses the suite's tests that exposed them, where there are any. The other uses only
 * shrunk inputs.
 */
export function closingTests(
  covering: ClosingInput<Hole>[],
  asFound: Hole[],
  suite: NewTest[],
): Pick<Proposal, "closing" | "shrunk"> {
  const exposedBy = ({ mutant }: Hole): NewTest | undefined => {
    const hash = asFound.find((hole) => hole.mutant === mutant)?.run.test.input.hash;
    return suite.find(({ input }) => input.hash === hash);
  };
  const toTest = ({ candidate, holes: [hole] }: ClosingInput<Hole>): NewTest => {
    const description = `exposes a mistake in line ${hole?.change.line} of the reference (${hole?.change.kind})`;
    return { ...candidate, stem: "audit", description };
  };
  const closing = covering.flatMap((one) =>
    one.holes.every(exposedBy) ? one.holes.flatMap((hole) => exposedBy(hole) ?? []) : toTest(one),
  );
  return { closing, shrunk: covering.map(toTest) };
}
