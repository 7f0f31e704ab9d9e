import fc from "fast-check";
import { expect, test } from "vitest";
import { codeOf, type ScriptSyntax } from "./source-code.ts";

const words = fc.string({ unit: fc.constantFrom("secret", '"', "'", "`", "//", "/*", "#", "\\", " ", "x") });

test.each<[ScriptSyntax, (text: string) => string]>([
  ["javascript", (text) => `// ${text} .\n`],
  ["javascript", JSON.stringify],
  ["javascript", (text) => `/* ${text.replaceAll("*/", "")} */`],
  ["python", (text) => `# ${text}\n`],
  ["python", (text) => `""${JSON.stringify(text)}""`],
  ["javascript", (text) => `\`${text.replace(/[`\\]/g, "\\$&")}\``],
])("keeps the code around a comment or string in %s, and nothing from inside it, case %#", (syntax, wrap) => {
  fc.assert(
    fc.property(words, (text) => {
      expect(codeOf(`before ${wrap(text)} after`, syntax)).toMatch(/^before\s*("")?\s*after$/);
    }),
    { seed: 1, numRuns: 100 },
  );
});
