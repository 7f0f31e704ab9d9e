import { defineInput } from "ojpack";

export default defineInput((input) => {
  const w = input.int("w", 0, 1000);
  const p = input.int("p", 1, 1000);
  input.endLine();
  type Point = [number, number];
  const point = (name: string): Point => [input.int(`${name}x`, -1e9, 1e9), input.int(`${name}y`, -1e9, 1e9)];
  const same = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];
  const touches = ([x, y]: Point, [ax, ay]: Point, [bx, by]: Point): boolean =>
    (x - ax) * (x - bx) <= 0 &&
    (y - ay) * (y - by) <= 0 &&
    BigInt(x - ax) * BigInt(by - ay) === BigInt(y - ay) * BigInt(bx - ax);
  const treasure = point("t");
  input.endLine();
  const walls = input.repeat(w, (): [Point, Point] => {
    const [a, b] = [point("a"), point("b")];
    input.require(!same(a, b), "a wall's ends must differ");
    input.require(!touches(treasure, a, b), "a wall must not touch the treasure");
    input.endLine();
    return [a, b];
  });
  const taken = new Map([[String(treasure), -1]]);
  input.repeat(p, (i) => {
    const pirate = point("p");
    input.require(!same(pirate, point("sight")), "a pirate must look somewhere");
    input.require((taken.get(String(pirate)) ?? i) >= i, "a pirate must stand alone");
    input.require(!walls.some(([a, b]) => touches(pirate, a, b)), "a wall must not touch a pirate");
    taken.set(String(pirate), i);
    input.endLine();
  });
});
