import { expect, test } from "vitest";
import { adapterSource, readAdapter } from "./adapter.ts";

test("an adapter is taken apart only while it is unchanged", () => {
  const spec = { judge: "icpc", checker: { command: [""], convention: "testlib", args: ["a\n"] } };
  const source = `${adapterSource(spec)}int main() {}`;
  expect(readAdapter(Buffer.from(source))).toEqual({ spec, rest: Buffer.from("int main() {}") });
  expect(readAdapter(Buffer.from(source.replace("return 43", "return 42")))).toBeUndefined();
});
