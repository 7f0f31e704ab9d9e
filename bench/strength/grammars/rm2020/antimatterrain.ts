import { defineInput } from "ojpack";

export default defineInput((input) => {
  const d = input.int("d", 1, 1e5);
  const s = input.int("s", 1, 1e5);
  input.endLine();
  // By height: the stretches that a drop or a sensor takes.
  const taken = new Map<number, [number, number][]>();
  const take = (from: number, to: number, y: number): void => {
    const row = taken.get(y) ?? [];
    input.require(
      row.every(([left, right]) => right < from || to < left),
      "drops and sensors must not touch",
    );
    row.push([from, to]);
    taken.set(y, row);
    input.endLine();
  };
  input.repeat(d, () => {
    const x = input.int("x", 1, 1e9);
    take(x, x, input.int("y", 1, 1e9));
  });
  input.repeat(s, () => {
    const from = input.int("x1", 1, 1e9);
    take(from, input.int("x2", from, 1e9), input.int("height", 1, 1e9));
  });
});
