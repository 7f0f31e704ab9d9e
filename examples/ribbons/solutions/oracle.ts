// Lists the length of a piece if each ribbon is cut into 1, 2, … k equal pieces. The k-th longest is the answer.
import { readFileSync } from "node:fs";

const [, k = 0, ...ribbons] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const lengths = ribbons.flatMap((ribbon) => Array.from({ length: k }, (_, cuts) => ribbon / (cuts + 1)));
console.log(lengths.sort((a, b) => b - a)[k - 1]);
