import { posix } from "node:path";
import type { PackedProgram } from "../../model/packed.ts";

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">](?:[ \t]*\/\/.*)?/gm;
const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;
const INCLUDE_GUARD = /^[ \t]*#[ \t]*ifndef[ \t]+(\w+)\s+#[ \t]*define[ \t]+\1\b/m;
const MACRO_FLAG = /^-D(\w+)(?:=(.*))?$/;

/** Whether it is C or C++ with a single file to compile. */
export function isOneUnit({ language, units }: PackedProgram): boolean {
  return (language === "c" || language === "cpp") && units.length === 1;
}

/** A unit's text with the package's headers in place of their `#include`s, except for those that are `kept`. */
export function inlineHeaders({ files }: PackedProgram, unit: string, kept: string[] = []): Buffer {
  const numbers = new Map([...files.keys()].map((path, index) => [path, index]));
  const settled = new Set<string>();
  const expand = (path: string, open: string[]): string => {
    // Latin-1 carries every byte through unchanged, whatever the encoding.
    const text = (files.get(path) as Buffer).toString("latin1").replaceAll("\r\n", "\n");
    const whole = text.replace(INCLUDE, (line, written: string, offset: number) => {
      const name = Buffer.from(written, "latin1").toString();
      const beside = posix.join(posix.dirname(path), name);
      const found = files.has(beside) ? beside : [...files.keys()].find((other) => `/${other}`.endsWith(`/${name}`));
      if (found === undefined || kept.includes(name)) return line;
      if (found === path || open.includes(found) || settled.has(found)) return "";
      const header = String(files.get(found));
      // An `#include` inside an `#if` may be skipped, so a later `#include` of that header needs its own copy.
      const isSure = open.length === 0 && !/^[ \t]*#[ \t]*if/m.test(text.slice(0, offset));
      if (isSure && (PRAGMA_ONCE.test(header) || INCLUDE_GUARD.test(header))) settled.add(found);
      return `${expand(found, [...open, path])}\n`;
    });
    if (!PRAGMA_ONCE.test(text)) return whole;
    const guard = `OJPACK_ONCE_${numbers.get(path)}`;
    return `#ifndef ${guard}\n#define ${guard}\n${whole.replace(PRAGMA_ONCE, "")}\n#endif`;
  };
  return Buffer.from(`${expand(unit, []).replace(/\n+$/, "")}\n`, "latin1");
}

/** A program of one unit as a file that needs no header of the package and no `-D`. */
export function selfContained(program: PackedProgram): Buffer {
  const macros = program.flags.flatMap((flag) => {
    const [, name, value = "1"] = MACRO_FLAG.exec(flag) ?? [];
    return name ? `#ifndef ${name}\n#define ${name} ${value}\n#endif\n` : [];
  });
  return Buffer.concat([Buffer.from(macros.join("")), inlineHeaders(program, program.entry)]);
}

/** The flags that may change what a program does, and that its text cannot carry. */
export function lostFlags(program: PackedProgram): string[] {
  const isCarried = (flag: string): boolean => isOneUnit(program) && MACRO_FLAG.test(flag);
  return program.flags.filter((flag) => !isCarried(flag) && !/^-(std=|O|W|w$|g$|lm$|static$|pipe$)/.test(flag));
}
