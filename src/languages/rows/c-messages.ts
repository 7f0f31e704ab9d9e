const MOST_LINES = 20;
const MOST_FAULTS = 4;

/** Starts a message that says what is wrong, or where in the program a template was asked for. */
const FAULT = /\berror\b|required from here|requested here|undefined reference|multiple definition/;

const LINKER_FAULTS: [RegExp, string][] = [
  [/undefined reference to .main'/, "the program has no main function."],
  [/multiple definition of .main'/, "there are two main functions. If the problem has a grader, remove your own main."],
];

/** What a student can read: a linker's message gets a plain first line, and a long one is cut. */
export function readableMessage(printed: string): string {
  const cause = LINKER_FAULTS.find(([pattern]) => pattern.test(printed))?.[1];
  return cause ? `error: ${cause}\n${shorten(printed)}` : shorten(printed);
}

/** Of a long message, keeps the first faults, one for each line of source. The rest lists the library's overloads. */
function shorten(printed: string): string {
  if (printed.split("\n").length <= MOST_LINES) return printed;
  const faults = printed.split(/\n(?=\S)/).filter((message) => FAULT.test(message.split("\n", 1)[0] ?? ""));
  const first = faults.find((message) => /\berror\b/.test(message));
  if (!first) return printed;
  const own = faults.filter((message) => message === first || !message.startsWith("/"));
  const place = (message: string): string => message.split(":", 2).join();
  const kept = own.filter((message, index) => place(message) !== place(own[index - 1] ?? ""));
  const lines = kept.slice(0, MOST_FAULTS).flatMap((message) => message.split("\n", 3));
  return [...lines, "(The rest of the compiler's message is left out.)"].join("\n");
}
