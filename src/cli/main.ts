import { existsSync } from "node:fs";
import { constants } from "node:os";
import yargs, { type Argv } from "yargs";
import { version } from "../../package.json";
import { Refusal } from "../model/diagnostic.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./commands/index.ts";
import { GLOBAL_OPTIONS, type SharedArguments } from "./options.ts";
import { perform, printFailure } from "./perform.ts";

/** yargs has this method, but its published types lack it. */
type Parser = Argv & { usageConfiguration(settings: { "hide-types": boolean }): Argv };

export async function main(argv: string[]): Promise<void> {
  // Exiting, rather than dying, lets the cache save its results. The runners end their programs by themselves.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  process.stdout.on("error", () => process.exit(2));

  let current: Command | undefined;
  const parser = (yargs(markOperands(argv)) as Parser)
    .usageConfiguration({ "hide-types": true })
    .scriptName("ojpack")
    .usage("Make programming-contest problems, and judge solutions to them.\n\nojpack COMMAND [options]")
    .epilogue(argv[0]?.startsWith("-") ? '"ojpack COMMAND --help" shows the options of a command, with examples.' : "")
    .parserConfiguration({ "camel-case-expansion": false, "dot-notation": false, "parse-positional-numbers": false })
    .detectLocale(false)
    .version(version)
    .options(GLOBAL_OPTIONS)
    .group([...Object.keys(GLOBAL_OPTIONS), "help", "version"], "Options of every command:")
    .alias("h", "help")
    .demandCommand(1, 'name a command; "ojpack --help" lists them')
    .recommendCommands()
    .strict()
    // yargs lays out the help on every call, and wrapping it is slow.
    .wrap(argv.includes("--help") || argv.includes("-h") ? Math.min(110, process.stdout.columns || 110) : null)
    .fail((message, cause) => {
      throw cause && cause.name !== "YError" ? cause : new Refusal("usage", explainMisuse(message, current));
    });
  // Where a command is named, yargs is told of that command only. Describing all would add 5% to a short command.
  const named = COMMANDS.filter(({ usage }) => usage.split(" ")[0] === argv[0]);
  for (const command of named.length > 0 ? named : COMMANDS) {
    const describe = (inner: Argv): Argv => {
      current = command;
      return describeCommand(inner, command);
    };
    parser.command(command.usage, command.summary, describe, (parsed) => {
      for (const name of Object.keys(command.positionals ?? {})) parsed[name] = unmark(parsed[name]);
      return perform(command, parsed as SharedArguments);
    });
  }
  try {
    await parser.parseAsync();
  } catch (cause) {
    printFailure(cause, current?.empty ?? {}, argv.includes("--json"));
  }
}

function explainMisuse(message: string, command: Command | undefined): string {
  if (!command) return message;
  if (message.startsWith("Not enough non-option")) {
    return `this command is called as "ojpack ${command.usage}", for example "${command.examples[0]?.[0]}"`;
  }
  const [, unknown] = /^Unknown arguments?: ([^,]*)/.exec(message) ?? [];
  if (!unknown || !existsSync(unknown)) return message;
  return `${message}; ${command.extraPathHint ?? "a package is named with -C"}`;
}

/**
 * yargs does not pass the arguments after "--" to positionals. So each is marked with a NUL, which no real argument can
 * hold. The mark keeps "-x.cpp" from being read as an option.
 */
function markOperands(argv: string[]): string[] {
  const end = argv.indexOf("--");
  return end < 0 ? argv : [...argv.slice(0, end), ...argv.slice(end + 1).map((operand) => `\0${operand}`)];
}

function unmark(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unmark);
  return typeof value === "string" ? value.replace("\0", "") : value;
}

function describeCommand(parser: Argv, { positionals = {}, options, examples }: Command): Argv {
  for (const [name, describe] of Object.entries<string>(positionals))
    parser.positional(name, { describe, type: "string" });
  return parser.options(options).group(Object.keys(options), "Options:").example(examples);
}
