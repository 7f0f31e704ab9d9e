import { Random } from "../../authoring/random/random.ts";
import { mapBounded } from "../../judge/in-order.ts";
import type { Tool } from "../../judge/tool.ts";
import type { Content } from "../../model/judgement.ts";
import { generateAnew } from "../data/generate.ts";
import type { Workshop } from "../workshop.ts";
import type { Lab } from "./lab.ts";
import { LARGEST_SEED, SMALL_BYTES, type Source } from "./source.ts";
import { bySize, type Collection, distinct, type Setting, type Specimen } from "./specimen.ts";

const SEED = "{{seed}}";
const SMALL_BATCH = 32;
/** A call is given up once it has failed, or made its stored test again, this often in a row. */
const MOST_MISSES = 3;

interface Recipe {
  generator: Tool;
  args: string[];
  setting: Setting;
  /** What the plan's own seed gave. */
  input: Content;
  misses: number;
}

/** The plan's calls of generators, with other seeds. */
export async function reseededSources(
  workshop: Workshop,
  { stored }: Collection,
  { seed, hasValidator }: { seed: number; hasValidator: boolean },
): Promise<Source[]> {
  const recipes: Recipe[] = [];
  for (const { planned, setting, input } of stored) {
    const call = planned.input;
    const generator = call.kind === "generate" && (await workshop.tool(call.program));
    if (!generator) continue;
    const args = call.template ?? call.args.map((arg) => arg.replaceAll(String(call.seed), SEED));
    const seeded = generator.executable.isModule || args.some((arg) => arg.includes(SEED));
    // testlib seeds itself from its arguments. Whether one more keeps the input valid, only a validator can tell.
    if (seeded || hasValidator)
      recipes.push({ generator, args: seeded ? args : [...args, SEED], setting, input, misses: 0 });
  }
  const calls = distinct(recipes, ({ generator, args, setting }) => [generator.program.path, args, setting.rules[0]]);
  const isSmall = ({ input }: Recipe): boolean => input.size <= SMALL_BYTES;
  calls.sort(bySize);
  return [
    { scale: "small", next: rotate(calls.filter(isSmall), SMALL_BATCH, new Random(seed)) },
    {
      scale: "large",
      next: rotate(
        calls.filter((call) => !isSmall(call)),
        1,
        new Random(seed + 1),
      ),
    },
  ];
}

function rotate(recipes: Recipe[], batch: number, random: Random): Source["next"] {
  let turn = 0;
  return async function next(lab): Promise<Specimen[]> {
    const live = recipes.filter(({ misses }) => misses < MOST_MISSES);
    if (live.length === 0) return [];
    const calls = random.array(Math.min(batch, 2 * (turn + 4)), () => ({
      recipe: live[turn++ % live.length] as Recipe,
      seed: random.int(0, LARGEST_SEED),
    }));
    const made = await mapBounded(calls, lab.engine.sandbox.jobs + 1, ({ recipe, seed }) =>
      generate(lab, recipe, seed),
    );
    const fresh = calls.flatMap(({ recipe }, place) => {
      const specimens = made[place] ?? [];
      const isNew = specimens.length > 0 && specimens.every(({ input }) => input.hash !== recipe.input.hash);
      recipe.misses = isNew ? 0 : recipe.misses + 1;
      return specimens;
    });
    return fresh.length > 0 ? fresh : next(lab);
  };
}

async function generate(lab: Lab, { generator, args, setting }: Recipe, seed: number): Promise<Specimen[]> {
  lab.clock.check();
  const filled = args.map((arg) => arg.replaceAll(SEED, String(seed)));
  const call = { args: filled, seed, constants: setting.rules[0].constants };
  const { files } = await generateAnew(lab.engine, generator, call, { cancellation: lab.clock });
  const origin = `an input from ${[generator.program.path, ...filled].join(" ")}`;
  return files.map(({ hash }) => ({ input: lab.engine.cache.blobs.find(hash) as Content, setting, origin }));
}
