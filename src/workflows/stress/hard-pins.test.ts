import { expect, test } from "vitest";
import { Random } from "../../authoring/random/random.ts";
import { hardPin, listHardThemes } from "./hard-pins.ts";

const COUNT = { name: "n", kind: "count", low: 1, width: 1e5 };
const LIST = { name: "a", kind: "numbers", low: 1, width: 1e9 };

test("a list with a need also gets the patterns that other lists get", () => {
  const distinct = { ...LIST, needs: "distinct" };
  expect(listHardThemes([COUNT, distinct]).map(({ pins }) => pins.a)).toContain("hash-collisions");
  const random = new Random(1);
  const pins = random.array(400, () => hardPin(random, distinct, 1000));
  expect(pins).toEqual(expect.arrayContaining(["distinct", "consecutive", "90%..max"]));
});

test("a pattern in the values leaves the places of the queries random", () => {
  const places = { name: "l", kind: "numbers", low: 1, width: 40, follows: true };
  expect(listHardThemes([COUNT, LIST, places]).map(({ pins }) => pins)).toContainEqual({ a: "anti-quicksort" });
});
