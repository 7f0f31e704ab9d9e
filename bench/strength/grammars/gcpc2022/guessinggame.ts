import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 5e4);
  input.endLine();
  const total = input.sum("sum of d", 1e5);
  const days = input.repeat(7, () => total.int("d", 1, 1e5));
  input.endLine();
  const predict = (name: string, d: number): void =>
    input.require(input.int(name, -d, d) !== 0, `${name} must not be 0`);
  input.repeat(n, () => {
    for (const d of days) predict("b", d);
    input.endLine();
  });
  for (const d of days.slice(5)) predict("own", d);
});
