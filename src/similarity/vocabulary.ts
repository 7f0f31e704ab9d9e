/** The words and signs that have a fixed meaning. Every other word is a name. */

const words = (list: string) => new Set(list.trim().split(/\s+/));

export const TYPES = words(`
  int long short signed unsigned char bool boolean void float double auto size_t
  __int128 int32_t int64_t uint32_t uint64_t string String const constexpr static
  inline register volatile final public private protected var let mut i32 i64 u32
  u64 usize f64 int64 float64 integer longint qword real extended ansistring
`);

export const KEYWORDS = words(`
  if else elif for while switch case break continue return struct class def func fn
  function procedure operator new in to downto repeat until loop match try catch
  lambda range len sizeof scanf printf cin cout puts print println input readln
  writeln memset sort min max abs swap push push_back pop append size empty
`);

/** A statement with one of these is set-up that says nothing of its author. */
export const SETUP = words(`
  freopen fclose sync_with_stdio tie import using package uses use typedef
  setrecursionlimit assign reset rewrite close pass
`);

/** A short function with one of these is fast input or output. */
export const FAST_IO = words(`
  getchar putchar getchar_unlocked putchar_unlocked fread fwrite isdigit StringTokenizer
`);

/** Functions that run although the source never calls them. */
export const ENTRY_POINTS = words("main Main run compare compareTo constructor cmp");

/** What can be added or removed without changing a program much. */
export const IGNORED = words("{ } ( ) ; , : :: std begin end then do");

export const SYNONYMS = new Map(
  Object.entries({
    true: "1",
    True: "1",
    false: "0",
    False: "0",
    NULL: "0",
    nullptr: "0",
    and: "&&",
    or: "||",
    not: "!",
    endl: '"\\n"',
    ":=": "=",
    "<>": "!=",
    "->": ".",
    ">": "<",
    ">=": "<=",
    while: "for",
    emplace_back: "push_back",
  }),
);

export function isName({ kind, text }: { kind: string; text: string }): boolean {
  return kind === "word" && !KEYWORDS.has(text) && !SYNONYMS.has(text);
}
