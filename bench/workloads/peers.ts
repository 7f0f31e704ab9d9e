import { type Bench, type Floor, type Result, timesFaster, type Workload } from "../bench.ts";
import { writeFiles } from "../files.ts";
import { exchangesAlone } from "../floors/exchanges.ts";
import { programsAlone } from "../floors/programs.ts";
import { builtPackage, firstBuild, newPackage } from "../machine.ts";
import { buildPackage } from "../own.ts";
import type { Description } from "../packages/description.ts";
import { echoPackage } from "../packages/echo.ts";
import { largeTests, right, smallPackage, testlibPackage, tinyTests } from "../packages/reverse.ts";
import { type Job, race } from "../race.ts";

export const besidePeers: Workload[] = [
  {
    id: "small-first",
    title: "Small package, first ever run",
    target: timesFaster(2),
    // Never stopped, since the other rows need what it leaves.
    measure: (bench) =>
      race(bench, async (tool) => (await firstBuild(bench, tool)).seconds, programsAlone(bench, smallPackage, "new")),
  },
  {
    id: "small-new",
    title: "Small package, on a machine that has built another",
    target: timesFaster(5),
    measure: (bench) => raceToFloor(bench, smallPackage),
  },
  {
    id: "small-unchanged",
    title: "Small package, nothing changed",
    // A tie, within the tenth by which ratios move.
    target: timesFaster(0.9),
    measure: (bench) =>
      race(
        bench,
        async (tool, patience) => {
          const { place, description } = await builtPackage(bench, tool);
          return tool.build({ ...place, ...patience }, description);
        },
        undefined,
        10 * bench.repeat,
      ),
  },
  {
    id: "small-edited",
    title: "Small package, one C++ solution edited",
    target: timesFaster(4),
    measure: (bench) =>
      race(bench, async (tool, patience) => {
        const { place, description } = await builtPackage(bench, tool);
        const edited = right("stack");
        writeFiles(place.cwd, { [tool.solutionPath(edited)]: edited.text });
        return tool.build({ ...place, ...patience }, description);
      }),
  },
  {
    id: "small-judge",
    title: "Small package, judging one new C++ submission",
    target: timesFaster(4),
    measure: (bench) =>
      race(bench, async (tool, patience) => {
        const { place, description } = await builtPackage(bench, tool);
        return tool.judge({ ...place, ...patience }, description, { ...right("vector"), name: "entry.cpp" });
      }),
  },
  {
    id: "tiny-tests",
    title: "1,000 tiny tests, 3 C++ solutions",
    target: timesFaster(20),
    measure: (bench) => raceToFloor(bench, () => tinyTests(1000)),
  },
  {
    id: "large-tests",
    title: "20 tests of 10 MB in and out, 2 C++ solutions",
    target: timesFaster(3.5),
    measure: (bench) => raceToFloor(bench, () => largeTests(20)),
  },
  {
    id: "interactive",
    title: "Interactive, 3 tests of 100,000 exchanges",
    target: timesFaster(3),
    measure: (bench) => raceToBuild(bench, echoPackage, exchangesAlone(bench, echoPackage)),
  },
  {
    id: "testlib-package",
    title: "testlib generator, validator and checker, 40 tests, 3 C++ solutions; a new `testlib.h`",
    target: timesFaster(2.5),
    needs: "testlib",
    measure: (bench) => raceToBuild(bench, () => testlibPackage(String(bench.testlib))),
  },
  {
    id: "testlib-seen",
    title: "The same, with a `testlib.h` that the machine has seen",
    target: timesFaster(5),
    needs: "testlib",
    async measure(bench) {
      const first = testlibPackage(String(bench.testlib));
      await buildPackage(bench, first);
      return raceToBuild(bench, () => ({ ...testlibPackage(String(bench.testlib)), header: first.header }));
    },
  },
];

function raceToFloor(bench: Bench, describe: () => Description): Promise<Result> {
  return raceToBuild(bench, describe, programsAlone(bench, describe, "used"));
}

function raceToBuild(bench: Bench, describe: () => Description, floor?: Floor): Promise<Result> {
  const build: Job = async (tool, patience) => {
    const { place, description } = await newPackage(bench, tool, describe());
    return tool.build({ ...place, ...patience }, description);
  };
  return race(bench, build, floor);
}
