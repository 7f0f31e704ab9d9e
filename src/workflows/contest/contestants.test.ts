import { describe, expect, test } from "vitest";
import { chooseFiles } from "./choose-files.ts";
import { ContestantFinder } from "./contestants.ts";
import { ProblemNames } from "./names.ts";
import { compareWithRoster } from "./roster.ts";

const FOLDERS = ["sum", "mul", "a"];
const problems = new ProblemNames(FOLDERS.map((folder, index) => ({ folder, label: "XYZ"[index] })));
const languageOf = (name) => /\.(cpp|py)$/i.exec(name)?.[1];

function treeOf(paths, path = "class") {
  const names = [...new Set(paths.map((one) => one.split("/")[0]))].filter(Boolean);
  const children = names.map((name) => {
    const inside = paths.filter((one) => one.startsWith(`${name}/`)).map((one) => one.slice(name.length + 1));
    return inside.length > 0
      ? treeOf(inside, `${path}/${name}`)
      : { name, path: `${path}/${name}`, location: `/${path}/${name}` };
  });
  return { name: path.split("/").at(-1), path, location: `/${path}`, children };
}

function contestantsIn(paths, known = []) {
  return new ContestantFinder(problems, known, (name) => !!languageOf(name.replace(/\.txt$/, ""))).find([
    treeOf(paths.split(" ")),
  ]).contestants;
}

describe("the contestants of a class", () => {
  test("one who is judged again alone keeps the room in her name", () => {
    const [ann] = treeOf(["ann/sum.cpp"], "class/room2").children;
    const finder = new ContestantFinder(problems, ["room1/ann", "room2/ann"], (name) => !!languageOf(name));
    expect(finder.find([ann]).contestants).toMatchObject([{ name: "room2/ann" }]);
  });

  test.each([
    ["王五/新建文件夹/sum.cpp 王五/mul.cpp 赵六/sum/backup/sum.cpp 赵六/sum/sum.cpp", "王五 赵六"],
    ["a/a.py b/a.py", "a b"],
    ["a/a.py", "a"],
    ["sum/sum.cpp sum/mul.cpp ann/sum.cpp", "sum ann"],
    ["ann/ann/sum/sum.cpp bob/sum/sum.cpp", "ann bob"],
    ["ann/day1/sum.cpp ann/day2/mul.cpp bob/day1/sum.cpp bob/day2/mul.cpp", "ann bob"],
    ["ann/first/sum.cpp ann/second/mul.cpp bob/sum.cpp", "ann bob"],
    ["101/ann/sum.cpp 101/bob/mul.cpp 102/eve/sum.cpp 102/idle/", "ann bob eve idle"],
    ["room1/ann/sum.cpp room2/ann/sum.cpp late/sum.cpp", "room1/ann room2/ann late"],
    ["ann_1001_5501_sum.cpp ann_LATE_1001_5502_mul-1.cpp ann_1002_5503_sum.cpp", "1001/ann 1002/ann"],
    ["sum/Ann_7_assignsubmission_file_/x.cpp mul/Ann_9_assignsubmission_file_/y.cpp", "Ann"],
    ["ann_sum.cpp mul-ann.cpp bob.cpp", "ann bob"],
    ["ann/ bob/notes.docx eve/sum.cpp", "ann bob eve"],
  ])("%s", (paths, names) => {
    expect(
      contestantsIn(paths)
        .map(({ name }) => name)
        .join(" "),
    ).toBe(names);
  });

  test("a contestant who is called as a problem is does not make a room of everyone's folder", () => {
    expect(contestantsIn("a/a/a.py bob/a/a.py eve/A/main.py", ["a"]).map(({ name }) => name)).toEqual([
      "a",
      "bob",
      "eve",
    ]);
  });

  test("a roster settles what is a room", () => {
    expect(contestantsIn("east/ann/sum.cpp west/bob/sum.cpp", ["Ann", "bob"]).map(({ name }) => name)).toEqual([
      "ann",
      "bob",
    ]);
  });
});

describe("the file for a problem", () => {
  const choose = (paths, isStrict) => {
    const [contestant] = contestantsIn(paths.replace(/\S+/g, "ann/$&"), ["ann"]);
    const { files, note } = chooseFiles(contestant, "sum", { problems, languageOf, isStrict });
    return [...files.map(({ path }) => path.slice("class/ann/".length)), ...(note ? [note.kind] : [])].join(" ");
  };
  test.each([
    ["sum/sum.cpp sum/backup/sum.cpp sum/gen.cpp", "sum/sum.cpp", "sum/sum.cpp"],
    ["sum.cpp sum/sum.cpp", "sum.cpp sum/sum.cpp", "sum/sum.cpp"],
    ["sum.cpp.txt", "sum.cpp.txt near-miss-taken", "near-miss"],
    ["Sum.CPP", "Sum.CPP near-miss-taken", "near-miss"],
    ["sum/main.cpp sum/brute.cpp", "sum/main.cpp near-miss-taken", "near-miss"],
    ["x.cpp", "x.cpp near-miss-taken", "near-miss"],
    ["old/sum.cpp new/sum.cpp", "ambiguous", "near-miss"],
    ["sum/sum.exe", "near-miss", "near-miss"],
    ["sum/sum.in summary.cpp sum/mul.cpp", "no-file", "no-file"],
  ])("%s", (paths, lenient, strict) => {
    expect([choose(paths, false), choose(paths, true)]).toEqual([lenient, strict]);
  });
});

test("a roster's names are found inside folders' names, but not inside other names", () => {
  const { absent, unlisted } = compareWithRoster(["张三", "李四", "Ann Lee"], ["张三丰", "2023001_李四", "ann  lee"]);
  expect([absent, [...unlisted]]).toEqual([["张三"], ["张三丰"]]);
});
