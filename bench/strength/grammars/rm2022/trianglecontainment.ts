import { defineInput } from "ojpack";

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));
const direction = (x: number, y: number): string => `${x / gcd(x, y)} ${y / gcd(x, y)}`;

export default defineInput((input) => {
  const n = input.int("n", 1, 1e5);
  const wall = input.int("wall", 1, 1e9);
  input.endLine();
  const points = input.repeat(n, () => {
    const point = [input.int("x", -1e9, 1e9), input.int("y", 1, 1e9)] as const;
    input.int("v", 1, 1e9);
    input.endLine();
    return point;
  });
  for (const corner of [0, wall]) {
    const directions = new Set(points.map(([x, y]) => direction(x - corner, y)));
    input.require(directions.size === n, "no point may lie on the boundary of another's triangle");
  }
});
