import { documentOf } from "../../api/document.ts";
import { formatSize } from "../../model/units.ts";
import { defineCommand } from "../command.ts";
import { inertName } from "../terminal/text.ts";

export const cleanCommand = defineCommand()({
  usage: "clean",
  summary: "Empty the cache",
  options: {},
  examples: [["ojpack clean", "Free the space; the next build makes everything again"]],
  empty: {},
  call: (_, { engine }) =>
    documentOf({ cache: engine.cacheFolder, freedBytes: 0 }, {}, async () => ({
      freedBytes: engine.clean(),
      diagnostics: [],
    })),
  show: (_, { ok, cache, freedBytes }) => (ok ? [`freed ${formatSize(freedBytes / 1024)} in ${inertName(cache)}`] : []),
});
