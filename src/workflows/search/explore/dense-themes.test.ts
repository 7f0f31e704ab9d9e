import { expect, test } from "vitest";
import { listDenseThemes } from "./dense-themes.ts";

const COUNT = { name: "n", kind: "count", low: 1, width: 1e5 };
const VALUES = { name: "a", kind: "numbers", low: 1, width: 1e9 };
const PLACES = { name: "i", kind: "numbers", low: 1, width: 40, follows: true };
const pinsFor = (...quantities) => listDenseThemes([COUNT, ...quantities]).map(({ pins }) => pins);

test("a rising list takes its least steps, with queries in four orders", () => {
  expect(pinsFor({ ...VALUES, needs: "steps" }, PLACES)).toEqual([
    { a: "min", i: "" },
    { a: "min", i: "min" },
    { a: "min", i: "ascending" },
    { a: "min", i: "descending" },
  ]);
});

test("a column of a few numbers is taken as the kind of a query", () => {
  const pins = pinsFor({ ...VALUES, name: "op", width: 2 }, VALUES);
  expect(pins).toContainEqual({ op: "min", a: "consecutive" });
  expect(pins).toContainEqual({ op: "ends", a: "min" });
});

test("each of two columns is held at one value", () => {
  expect(pinsFor(VALUES, { ...VALUES, name: "b" }).slice(1)).toEqual([
    { a: "min", b: "ascending" },
    { a: "ascending", b: "min" },
  ]);
});

test("a list keeps any other need, and places alone get no theme", () => {
  expect(pinsFor(VALUES, { ...PLACES, needs: "linked-tree" })).toEqual([{ a: "consecutive" }]);
  expect(pinsFor(PLACES)).toEqual([]);
});
