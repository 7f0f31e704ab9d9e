import { Random } from "../../authoring/random/random.ts";
import { mapBounded } from "../../judge/in-order.ts";
import type { Tool } from "../../judge/tool.ts";
import type { Content } from "../../model/judgement.ts";
import { generateAnew } from "../data/generate.ts";
import type { Workshop } from "../workshop.ts";
import { bySize, type Candidate, distinct, type InputContext, type KnownInputs } from "./candidate.ts";
import { type InputMaker, LARGEST_SEED, SMALL_BYTES } from "./input-maker.ts";
import type { SearchRunner } from "./runner.ts";

const SEED = "{{seed}}";
const SMALL_BATCH = 32;
/** A call is given up once it has failed, or made its stored test again, this often in a row. */
const MOST_MISSES = 3;

interface SeededCall {
  generator: Tool;
  args: string[];
  context: InputContext;
  /** What the plan's own seed gave. */
  input: Content;
  misses: number;
}

/** The plan's calls of generators, with other seeds. */
export async function generatorMakers(
  workshop: Workshop,
  { stored }: KnownInputs,
  { seed, hasValidator }: { seed: number; hasValidator: boolean },
): Promise<InputMaker[]> {
  const seededCalls: SeededCall[] = [];
  for (const { planned, context, input } of stored) {
    const call = planned.input;
    const generator = call.kind === "generate" && (await workshop.tool(call.program));
    if (!generator) continue;
    const args = call.template ?? call.args.map((arg) => arg.replaceAll(String(call.seed), SEED));
    const seeded = generator.executable.isModule || args.some((arg) => arg.includes(SEED));
    // testlib seeds itself from its arguments. Whether one more keeps the input valid, only a validator can tell.
    if (seeded || hasValidator)
      seededCalls.push({ generator, args: seeded ? args : [...args, SEED], context, input, misses: 0 });
  }
  const calls = distinct(seededCalls, ({ generator, args, context }) => [
    generator.program.path,
    args,
    context.rules[0],
  ]);
  const isSmall = ({ input }: SeededCall): boolean => input.size <= SMALL_BYTES;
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

function rotate(seededCalls: SeededCall[], batch: number, random: Random): InputMaker["next"] {
  let turn = 0;
  return async function next(runner): Promise<Candidate[]> {
    const live = seededCalls.filter(({ misses }) => misses < MOST_MISSES);
    if (live.length === 0) return [];
    const calls = random.array(Math.min(batch, 2 * (turn + 4)), () => ({
      seededCall: live[turn++ % live.length] as SeededCall,
      seed: random.int(0, LARGEST_SEED),
    }));
    const made = await mapBounded(calls, runner.engine.sandbox.jobs + 1, ({ seededCall, seed }) =>
      generate(runner, seededCall, seed),
    );
    const fresh = calls.flatMap(({ seededCall }, place) => {
      const candidates = made[place] ?? [];
      const isNew = candidates.length > 0 && candidates.every(({ input }) => input.hash !== seededCall.input.hash);
      seededCall.misses = isNew ? 0 : seededCall.misses + 1;
      return candidates;
    });
    return fresh.length > 0 ? fresh : next(runner);
  };
}

async function generate(
  runner: SearchRunner,
  { generator, args, context }: SeededCall,
  seed: number,
): Promise<Candidate[]> {
  runner.clock.check();
  const filled = args.map((arg) => arg.replaceAll(SEED, String(seed)));
  const call = { args: filled, seed, constants: context.rules[0].constants };
  const { files } = await generateAnew(runner.engine, generator, call, { cancellation: runner.clock });
  const origin = `an input from ${[generator.program.path, ...filled].join(" ")}`;
  return files.map(({ hash }) => ({ input: runner.engine.cache.blobs.find(hash) as Content, context, origin }));
}
