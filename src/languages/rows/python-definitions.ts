const DEFINITION = /^-D([A-Za-z_]\w*)(?:=(.*))?$/s;
/** A number, or text in quotes. A number with a leading zero counts as text, as it does for a constant. */
const LITERAL = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$|^"[^"\\\n]*"$/i;

/** Python has no `-DNAME=VALUE`, so ojpack defines the name itself. */
export function isDefinition(flag: string): boolean {
  return DEFINITION.test(flag);
}

/** One line of Python that defines those names for all modules. Empty where there are none. */
export function definitions(flags: string[]): string {
  const entries = flags.flatMap((flag) => {
    const [, name, value = "1"] = DEFINITION.exec(flag) ?? [];
    return name ? `"${name}": ${LITERAL.test(value) ? value : JSON.stringify(value)}` : [];
  });
  return entries.length > 0 ? `__import__("builtins").__dict__.update({${entries.join(", ")}})\n` : "";
}

/** A source that needs no `-D`. Python allows only comments, a docstring and other such imports before `from __future__`. */
export function withDefinitions(source: Buffer, flags: string[]): Buffer {
  const opening = /^[\s\S]*^from __future__ .*\n|^(#.*\n)*/m.exec(source.toString("latin1"))?.[0].length ?? 0;
  return Buffer.concat([source.subarray(0, opening), Buffer.from(definitions(flags)), source.subarray(opening)]);
}
