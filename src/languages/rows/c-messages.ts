const MOST_LINES = 20;
const MOST_FAULTS = 4;

/** Starts a message that says what is wrong, or where in the program a template was asked for. */
const FAULT = /\berror\b|required from here|requested here|undefined reference|multiple definition/;

/** Of a long message, keeps the first faults, one for each line of source. The rest lists the library's overloads. */
export function shorten(printed: string): string {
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
