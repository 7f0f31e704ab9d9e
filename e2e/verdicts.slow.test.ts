import { describe } from "vitest";
import { testVerdicts } from "./testing/verdicts.ts";

describe("as an ordinary user", () => testVerdicts({ ordinary: true }));
