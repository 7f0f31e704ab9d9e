import { Random } from "../../authoring/random/random.ts";
import { type Generator, generatorOf } from "../../judge/jury/generator.ts";
import type { Content } from "../../model/judgement.ts";
import { pairFiles } from "../data/pair-files.ts";
import { bySize, type Candidate, distinct, type InputContext, type KnownInputs } from "./candidate.ts";
import { type InputMaker, LARGEST_SEED, SMALL_BYTES } from "./input-maker.ts";
import type { SearchRunner } from "./runner.ts";

const SEED = "{{seed}}";
/** A call is given up once it has failed, or made its stored test again, this often in a row. */
const MOST_MISSES = 3;

interface SeededCall {
  generator: Generator;
  args: string[];
  context: InputContext;
  /** What the plan's own seed gave. */
  input: Content;
  misses: number;
}

interface Draw {
  seededCall: SeededCall;
  seed: number;
}

/** The plan's calls of generators, with other seeds. */
export function generatorMakers(
  { stored }: KnownInputs,
  { seed, hasValidator }: { seed: number; hasValidator: boolean },
): InputMaker[] {
  const seededCalls: SeededCall[] = [];
  for (const { test, context, input } of stored) {
    const call = test.planned.input;
    const { generator } = test;
    if (!generator || call.kind !== "generate") continue;
    const args = call.template ?? call.args.map((arg) => arg.replaceAll(String(call.seed), SEED));
    const seeded = generator.seesSeed || args.some((arg) => arg.includes(SEED));
    // testlib takes its seed from its arguments. Only a validator can tell whether an extra argument keeps the input
    // valid.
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
    { scale: "small", next: rotate(calls.filter(isSmall), new Random(seed)) },
    {
      scale: "large",
      next: rotate(
        calls.filter((call) => !isSmall(call)),
        new Random(seed + 1),
      ),
    },
  ];
}

function rotate(seededCalls: SeededCall[], random: Random): InputMaker["next"] {
  let turn = 0;
  return async function next(runner, wanted): Promise<Candidate[]> {
    const live = seededCalls.filter(({ misses }) => misses < MOST_MISSES);
    if (live.length === 0) return [];
    const calls = random.array(Math.min(wanted, 2 * (turn + 4)), () => ({
      seededCall: live[turn++ % live.length] as SeededCall,
      seed: random.int(0, LARGEST_SEED),
    }));
    const printed = await generateQuickly(runner, calls);
    const made = await runner.services.sandbox.map(calls, async (call) => {
      const input = printed.get(call);
      return (input ? [input] : await generate(runner, call)).map((input) => candidateOf(call, input));
    });
    const fresh = calls.flatMap(({ seededCall }, place) => {
      const candidates = made[place] ?? [];
      const isNew = candidates.length > 0 && candidates.every(({ input }) => input.hash !== seededCall.input.hash);
      seededCall.misses = isNew ? 0 : seededCall.misses + 1;
      return candidates;
    });
    return fresh.length > 0 ? fresh : next(runner, wanted);
  };
}

/** One process serves all of a generator's draws that have the same number of arguments. */
async function generateQuickly({ quick }: SearchRunner, draws: Draw[]): Promise<Map<Draw, Content | undefined>> {
  const printed = new Map<Draw, Content | undefined>();
  const shapeOf = ({ seededCall: { generator, args } }: Draw): string => `${args.length} ${generator.program.path}`;
  for (const shape of new Set(draws.map(shapeOf))) {
    const alike = draws.filter((draw) => shapeOf(draw) === shape);
    const { generator, args } = (alike[0] as Draw).seededCall;
    const inputs = await quick.generated(generator.program, args, alike.map(argumentsOf));
    for (const [place, draw] of alike.entries()) printed.set(draw, inputs[place]);
  }
  return printed;
}

async function generate({ clock, services }: SearchRunner, draw: Draw): Promise<Content[]> {
  clock.check();
  const { generator, context } = draw.seededCall;
  const call = { args: argumentsOf(draw), seed: draw.seed, constants: context.rules[0].constants };
  const { files } = await generatorOf(generator.program.using(services)).run(call, { turn: { signal: clock.signal } });
  return pairFiles(files).inputs.map(({ hash }) => services.cache.blobs.find(hash) as Content);
}

function argumentsOf({ seededCall, seed }: Draw): string[] {
  return seededCall.args.map((arg) => arg.replaceAll(SEED, String(seed)));
}

function candidateOf(draw: Draw, input: Content): Candidate {
  const { generator, context } = draw.seededCall;
  return { input, context, origin: `an input from ${[generator.program.path, ...argumentsOf(draw)].join(" ")}` };
}
