import { dirname } from "node:path";
import type { Constants } from "../definitions.ts";
import { interact } from "./interact.ts";
import { serve } from "./serve.ts";
import { fromJson } from "./wire.ts";

// serve BUNDLE, or: interact BUNDLE CONSTANTS INPUT TOUT ANSWER
const [mode, bundle = "", constants = "{}", ...files] = process.argv.slice(2);
// The author's frame lies below those of the library.
Error.stackTraceLimit = 50;
if (mode === "interact")
  process.exit(interact(bundle, fromJson(constants) as Constants, files, dirname(files[1] as string)));
serve(bundle);
process.exit(0);
