import fc from "fast-check";
import { expect, test } from "vitest";
import { EdgeSet } from "./edge-set.ts";

test("knows a repeated edge exactly, however large its nodes", () => {
  const edges = fc.subarray([0, 10 ** 9, 2 ** 31 - 14, 2 ** 32, 2 ** 52], { minLength: 1 }).chain((bases) => {
    const node = fc.tuple(fc.nat(12), fc.constantFrom(...bases)).map(([near, base]) => near + base);
    return fc.array(fc.tuple(node, node), { maxLength: 1000, size: "max" });
  });
  const property = fc.property(edges, fc.boolean(), (list, directed) => {
    const [set, seen] = [new EdgeSet(Math.max(0, ...list.flat()) + 1, 0, { directed }), new Set<string>()];
    const expected = list.map((edge) => seen.size < seen.add(`${directed ? edge : edge.toSorted()}`).size);
    expect(list.map(([u, v]) => set.add(u, v))).toEqual(expected);
  });
  fc.assert(property, { seed: 4, numRuns: 50 });
});
