import { configDefaults, defineConfig } from "vitest/config";

const SLOW = "**/*.slow.test.ts";
const exclude = [...configDefaults.exclude, SLOW];
const [unitSetup, e2eSetup] = ["src/sandbox/testing/programs.ts", "e2e/testing/setup.ts"];

export default defineConfig({
  resolve: { alias: { ojpack: new URL("src/authoring/index.ts", import.meta.url).pathname } },
  test: {
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    // Or stylesheets imported as text would be emptied.
    css: true,
    projects: [
      { extends: true, test: { name: "unit", include: ["src/**/*.test.ts"], exclude, globalSetup: unitSetup } },
      // These tests work in processes of their own, so their files can share a worker and its imports.
      {
        extends: true,
        test: { name: "e2e", include: ["e2e/**/*.test.ts"], exclude, globalSetup: e2eSetup, isolate: false },
      },
      { extends: true, test: { name: "slow", include: [`{src,e2e}/${SLOW}`], globalSetup: [unitSetup, e2eSetup] } },
    ],
  },
});
