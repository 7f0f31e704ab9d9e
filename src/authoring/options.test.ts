import { expect, test } from "vitest";
import { grammarOf, verdict } from "./testing/grammars.ts";

test.each([
  [(input) => input.permutation("p", 1, { form: 0 }), 'unknown rule "form"'],
  [(input) => input.parents("p", 2, 0), "takes options as"],
  [(input) => input.ints("a", 1, 1, 9, true), "takes options as"],
  [(input) => input.ints("a", 1, 1, 9, { sorted: "descending" }), "must be true or false"],
  [(input) => input.matrix("a", 1, 1, 1, 9, { distinct: true }), "takes no rules"],
  [(input) => input.tree("t", 2, { directed: true }), 'unknown rule "directed"'],
  [(input) => input.string("s", 1, "[a-z]"), "no regular expression"],
  [(input) => input.require("never", false), "a condition and then a message"],
  [(input) => input.require(() => false, "never"), "a condition and then a message"],
])("a grammar that would check less than it says is refused: %#", (run, message) => {
  expect(() => verdict(grammarOf(run), "1\n")).toThrow(message);
});
