import { defineInput } from "ojpack";

export default defineInput((input) => {
  const n = input.int("n", 1, 1000);
  const m = input.int("m", 1, 1000);
  input.endLine();
  const point = (name: string): void => {
    input.int(`${name}_x`, -1000, 1000);
    input.int(`${name}_y`, -1000, 1000);
    input.endLine();
  };
  input.repeat(n, () => point("bottle"));
  input.repeat(m, () => point("courier"));
  point("restaurant");
});
