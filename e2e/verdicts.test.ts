import { describe } from "vitest";
import { testVerdicts } from "./testing/verdicts.ts";

describe("as the current user", () => testVerdicts({ ordinary: false }));
