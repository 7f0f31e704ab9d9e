// An input grammar always puts one space between values. This file proves that a program requires the same layout.
import { parsePattern } from "./pattern.ts";
import { assignedBy, type CtdCommand, type Expression, flatten, type Loop, runsToEnd, unsupported } from "./syntax.ts";

/** What was read last. "text" is a value that may hold spaces. */
type State = "line" | "value" | "text" | "space" | "end";

const AFTER: Record<State, string> = {
  line: "at the start of a line",
  value: "right after another value",
  text: "after a REGEX that allows spaces",
  space: "after a SPACE",
  end: "after EOF",
};

export function checkLayout(program: CtdCommand[]): void {
  const layout = new Layout(program);
  const last = program.at(-1);
  const ends = layout.after(program, ["line"]);
  if (last && ends.some((state) => state !== "line" && state !== "end")) {
    unsupported("an input that may end without a NEWLINE", last);
  }
}

class Layout {
  /** Remembered, or nested loops would take exponential time. */
  private readonly known = new Map<CtdCommand, Partial<Record<State, State[]>>>();
  private readonly writers = new Map<string | undefined, CtdCommand[]>();
  private readonly lowest = new Map<string, number>();

  constructor(private readonly program: CtdCommand[]) {
    for (const command of flatten(program)) {
      const name = assignedBy(command)?.name;
      if (name) this.writers.set(name, [...(this.writers.get(name) ?? []), command]);
    }
  }

  /** The states that these commands can lead to. */
  after(commands: CtdCommand[], states: State[]): State[] {
    return commands.reduce((before, command) => {
      const known = this.known.get(command) ?? {};
      this.known.set(command, known);
      for (const state of before) known[state] ??= this.step(command, state);
      return [...new Set(before.flatMap((state) => known[state] ?? []))];
    }, states);
  }

  private step(command: CtdCommand, state: State): State[] {
    const only = (allowed: State[], next: State): State[] =>
      allowed.includes(state) ? [next] : unsupported(`${command.kind} ${AFTER[state]}`, command);
    switch (command.kind) {
      case "ASSERT":
      case "SET":
      case "UNSET":
        return [state];
      case "SPACE":
        return only(["value"], "space");
      case "NEWLINE":
        return only(["line", "value", "text"], "line");
      case "EOF":
        if (!this.program.includes(command)) unsupported("EOF inside a loop or an IF", command);
        return state === "line" || state === "end"
          ? ["end"]
          : unsupported("an input that may end without a NEWLINE", command);
      case "IF":
        return [...this.after(command.body, [state]), ...this.after(command.otherwise, [state])];
      case "REP":
      case "WHILE":
        return this.afterLoop(command, state);
      default: {
        const hasSpaces = command.kind === "REGEX" && parsePattern(command.pattern, command).characters.includes(" ");
        return only(["line", "space"], hasSpaces ? "text" : "value");
      }
    }
  }

  private afterLoop(loop: Loop, state: State): State[] {
    const reached = new Set(this.after(loop.body, [state]));
    for (const from of reached) for (const to of this.after([...loop.separator, ...loop.body], [from])) reached.add(to);
    if (loop.kind === "WHILE" || !(this.least(loop.count) >= 1)) reached.add(state);
    if (runsToEnd(loop) && [...reached].some((each) => each !== "line")) {
      unsupported("a WHILE(!ISEOF) whose rounds are not whole lines", loop);
    }
    return [...reached];
  }

  /** A lower bound on the expression's value. NaN if nothing is known. */
  private least(expression: Expression): number {
    if (expression.kind === "integer") return Number.isSafeInteger(+expression.text) ? +expression.text : Number.NaN;
    if (expression.kind === "variable") return this.leastOfVariable(expression.name);
    if (expression.kind !== "call") return Number.NaN;
    const [a = 0, b = 0] = expression.args.map((arg) => this.least(arg));
    const results: Record<string, number | false> = {
      "+": a + b,
      "-": expression.args[1]?.kind === "integer" && a - b,
      "*": a >= 0 && b >= 0 && a * b,
      "^": a >= 1 && 1,
    };
    const result = results[expression.name];
    return Number.isSafeInteger(result) ? Number(result) : Number.NaN;
  }

  private leastOfVariable(name: string): number {
    if (!this.lowest.has(name)) {
      // A variable that depends on itself finds this NaN, which ends the recursion.
      this.lowest.set(name, Number.NaN);
      const values = (this.writers.get(name) ?? []).map((command) => {
        if (command.kind === "INT") return this.least(command.low);
        return command.kind === "SET" ? this.least(command.value) : 0;
      });
      this.lowest.set(name, Math.min(...values));
    }
    return this.lowest.get(name) as number;
  }
}
