/** For the name of an answer file, the names that its input may have. */
const INPUT_NAMES: [answer: RegExp, input: string][] = [
  [/\.(out|ans|a|ok|sol)$/i, ".in"],
  [/\.(out|ans|a|ok|sol)$/i, ".txt"],
  [/\.(out|ans|a|ok|sol)$/i, ""],
  [/output|answer/i, "input"],
  [/(?<![a-z])(out|ans)(?![a-z])/i, "in"],
];

/** Sorts the files of one generator call into inputs, and answers by the name of their input. */
export function pairFiles<File extends { name?: string }>(
  files: File[],
): { inputs: File[]; answers: Map<string | undefined, File> } {
  const names = new Map(files.map(({ name }) => [name?.toLowerCase(), name]));
  const answers = new Map<string | undefined, File>();
  const inputs = files.filter((file) => {
    const { name = "" } = file;
    const input = INPUT_NAMES.filter(([answer]) => answer.test(name))
      .map(([answer, input]) => names.get(name.replace(answer, input).toLowerCase()))
      .find(Boolean);
    if (input) answers.set(input, file);
    return !input;
  });
  return { inputs, answers };
}
