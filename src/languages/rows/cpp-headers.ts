import { rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import type { CompileJob } from "../language.ts";
import type { Header } from "../precompiled-headers.ts";

const ALL = "bits/stdc++.h";

const OF_C = "assert ctype errno float inttypes limits math stddef stdint stdio stdlib string time";
const OF_CPP = `algorithm array bitset chrono complex deque fstream functional iomanip iostream iterator limits list map memory
  numeric queue random set sstream stack string tuple unordered_map unordered_set utility vector`;

/**
 * GCC instantiates the templates that a header uses at the end of every compile, unless a constant expression needs
 * them earlier. This expression makes GCC instantiate the string templates inside the precompiled header. It generates
 * no code, and saves a fifth of a compile.
 */
const INSTANTIATE_STRINGS = `
#if __cpp_lib_constexpr_string >= 201907L && __cpp_char8_t && __cpp_concepts && !defined __OJPACK_STRINGS
#define __OJPACK_STRINGS
template <class _Char> constexpr bool __ojpack_use_string() {
  const _Char __text[20] = {};
  std::basic_string<_Char> __a, __b(__text, 19), __c(std::move(__b));
  __a.append(__text, 19); __a.resize(20); __a.clear(); __a.data(); __a.empty();
  std::basic_string_view<_Char> __view = __c;
  return true;
}
template <class... _Char>
concept __ojpack_used = requires { typename std::bool_constant<(__ojpack_use_string<_Char>() && ...)>; };
static_assert(__ojpack_used<char, wchar_t, char8_t, char16_t, char32_t> || true);
#endif
`;

/** The header worth precompiling that the program opens with, if any. */
export function openingHeader(job: CompileJob): Header | undefined {
  const texts = job.units.map((unit) => String(job.files.get(unit)));
  const first = texts.map(openingInclude);
  if (first.includes(ALL)) return standardHeader(ALL, []);
  if (job.role === "tool" && first.some((path) => path && basename(path) === "testlib.h")) return testlibHeader(job);

  const lists = texts.map(openingStandardHeaders);
  const isListed = (name: string): boolean => lists.every((list) => list.includes(name));
  // These two take longest to read. With more of them, fewer sources would share each precompiled header.
  const [name, ...others] = isListed(ALL) ? [ALL] : ["iostream", "algorithm"].filter(isListed);
  if (!name || name === "algorithm") return undefined;
  // GCC takes a precompiled header only for the first include, so this one is moved to the front.
  return { ...standardHeader(name, others), offer: (folder) => ["-I", folder, "-include", name] };
}

export function standardHeader(name: string, others: string[]): Header {
  const includes = [`#include_next <${name}>`, ...others.map((other) => `#include <${other}>`)];
  const text = ["#pragma GCC system_header", ...includes, INSTANTIATE_STRINGS].join("\n");
  return { name, text, standsIn: true, offer: (folder) => ["-I", folder] };
}

function testlibHeader({ files, workspace }: CompileJob): Header | undefined {
  const name = "testlib.h";
  const [copy, ...others] = [...files].filter(([path]) => basename(path) === name);
  if (!copy || others.length > 0) return undefined;
  const [path, text] = copy;
  const link = join(workspace.source, `${path}.gch`);
  const withdraw = (): void => rmSync(link, { recursive: true, force: true });
  const offer = (folder: string): string[] => {
    withdraw();
    symlinkSync(join(folder, `${name}.gch`), link);
    return [];
  };
  return { name, text, offer, withdraw };
}

/** The header that comes before any code, which is the only one that GCC can use precompiled. */
export function openingInclude(text: string): string | undefined {
  const first = openingLines(text).find((line) => !/^\s*#\s*(define|undef|if|ifdef|ifndef|endif)\b/.test(line));
  return /^\s*#\s*include\s*[<"]([^>"]+)/.exec(first ?? "")?.[1];
}

/** The standard headers that a source includes before anything else: no macro or condition can affect them. */
export function openingStandardHeaders(text: string): string[] {
  // A backslash or a trigraph can join a line to the comment before it.
  const [certain = ""] = text.split(/\\|\?\?\//, 1);
  const names = openingLines(certain).map((line) => /^\s*#\s*include\s*<([^>]+)>\s*$/.exec(line)?.[1] ?? "");
  const end = names.findIndex((name) => !isStandard(name));
  return end < 0 ? names : names.slice(0, end);
}

/** The standard library's common headers, which mean the same in any order. */
function isStandard(name: string): boolean {
  const ofC = OF_C.split(" ").flatMap((stem) => [`${stem}.h`, `c${stem}`]);
  return [ALL, ...ofC, ...OF_CPP.split(/\s+/)].includes(name);
}

/** Without comments and blank lines. */
function openingLines(text: string): string[] {
  const code = text.slice(0, 16_384).replace(/\/\*[\s\S]*?(\*\/|$)|\/\/.*/g, " ");
  return code.split("\n").filter((line) => line.trim());
}
