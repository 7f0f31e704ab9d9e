import { basename, dirname } from "node:path";
import { type HandedIn, HIDDEN } from "../judging/submissions.ts";
import { ARCHIVE, type ProblemNames, plainName, splitDownloadName, stemOf } from "./names.ts";

export interface Contestant {
  name: string;
  /** `parts` is a file's path from the contestant's folder. */
  files: (HandedIn & { parts: string[] })[];
}

export interface ClassList {
  contestants: Contestant[];
  /** The caller named a whole class, and not only some of its contestants. */
  isWhole: boolean;
}

const ROOM = /考场|考室|机房|教室|班$|^(exam[ _-]?)?(room|lab|class|hall)(?![a-z])/i;
const CLASS = /^(class|students|contestants|teams|选手|考生|学生)$/i;
/** Common names for a folder of one's own files. They are never a person's name. */
const OWN_FOLDER =
  /^(新建文件夹|new folder|untitled|backup|bak|old|copy|副本|备份|src|source|codes?|源?代码|程序|final|submit|submissions?|day ?\d|v\d|te?mp|desktop|桌面)(?![a-z])/i;

/** Finds the contestants in folders as they were collected. An unpacked zip is a folder here. */
export class ContestantFinder {
  readonly #problems: ProblemNames;
  readonly #isKnown: (name: string) => boolean;
  readonly #isSource: (name: string) => boolean;
  readonly #held = new WeakMap<HandedIn, Set<string>>();
  /** By their room and their name. `qualifier` tells them from another of the same name. */
  readonly #found = new Map<string, Contestant & { qualifier: string }>();

  /** `known` are the names on the roster, or in an earlier ranking. */
  constructor(problems: ProblemNames, known: string[], isSource: (name: string) => boolean) {
    const names = new Set(known.map(plainName));
    this.#problems = problems;
    this.#isKnown = (name) => names.has(plainName(personOf(name)));
    this.#isSource = isSource;
  }

  find(given: HandedIn[]): ClassList {
    const [only, another] = given;
    const folders = given.filter(({ children }) => children);
    const classes =
      only?.children && !another ? folders.filter((one) => this.#isClass(one)) : this.#roomsAmong(folders);
    for (const entry of given) {
      if (classes.includes(entry)) this.#readRoom(entry);
      else if (entry.children || splitDownloadName(entry.name) || ARCHIVE.test(entry.name))
        this.#addEntry(entry, dirname(entry.path));
      else this.#addNamedFile(entry);
    }
    const all = [...this.#found.values()];
    const counts = new Map<string, number>();
    for (const { name } of all) counts.set(name, (counts.get(name) ?? 0) + 1);
    const contestants = all.map(({ name, qualifier, files }) => ({
      name: counts.get(name) === 1 && !this.#isKnown(`${qualifier}/${name}`) ? name : `${qualifier}/${name}`,
      files,
    }));
    return { contestants, isWhole: classes.length > 0 };
  }

  #readRoom(room: HandedIn): void {
    const entries = room.children ?? [];
    const rooms = this.#roomsAmong(entries.filter(({ children }) => children));
    for (const entry of entries) {
      // Downloads may lie in a folder for each problem.
      const holdsDownloads =
        entry.children?.some(({ name }) => splitDownloadName(name)) && this.#problems.whole(entry.name);
      if (holdsDownloads) for (const child of entry.children ?? []) this.#addEntry(child, room.path, [entry.name]);
      else if (rooms.includes(entry)) this.#readRoom(entry);
      else this.#addEntry(entry, room.path);
    }
  }

  /** One entry of a room: a contestant's folder or zip, or a loose file that names its owner. */
  #addEntry(entry: HandedIn, room: string, within: string[] = []): void {
    const download = splitDownloadName(entry.name);
    const isContainer = entry.children || entry.fault || ARCHIVE.test(entry.name);
    const loose = this.#isSource(entry.name)
      ? (this.#problems.partly(stemOf(entry.name))?.rest ?? stemOf(entry.name))
      : "";
    const name = download?.person ?? (isContainer ? personOf(entry.name) : loose);
    if (entry.fault === HIDDEN || !name) return;
    const own = download && !entry.children ? { ...entry, name: download.rest } : entry;
    // Moodle's ids differ from one assignment to the next, so across problems only the name counts.
    const id = within.length > 0 ? "" : download?.id;
    this.#add(`${room}\0${plainName(name)}\0${id ?? ""}`, name, id || basename(room), entry.children ?? [own], within);
  }

  /** A file that the caller named belongs to the folder that it lies in, or to the one above a problem's folder. */
  #addNamedFile(file: HandedIn): void {
    const folder = dirname(file.location);
    const isInProblem =
      this.#problems.whole(basename(folder)) === this.#problems.whole(stemOf(file.name)) && dirname(file.path) !== ".";
    const home = isInProblem && this.#problems.whole(basename(folder)) ? dirname(folder) : folder;
    this.#add(
      home,
      personOf(basename(home)),
      basename(dirname(home)),
      [file],
      home === folder ? [] : [basename(folder)],
    );
  }

  #add(key: string, name: string, qualifier: string, entries: HandedIn[], within: string[]): void {
    const contestant = this.#found.get(key) ?? { name, qualifier, files: [] };
    this.#found.set(key, contestant);
    for (const entry of entries) {
      const parts = [...within, entry.name];
      // The name of a zip in a contestant's folder is not part of its files' paths.
      if (entry.children) this.#add(key, name, qualifier, entry.children, ARCHIVE.test(entry.name) ? within : parts);
      else contestant.files.push({ ...entry, parts });
    }
  }

  /** If the caller named just one folder, it is a class, unless all its contents clearly belong to one contestant. */
  #isClass(folder: HandedIn): boolean {
    if (this.#isKnown(folder.name) || splitDownloadName(folder.name)) return false;
    if (CLASS.test(folder.name)) return true;
    const loose = folder.children?.filter((child) => !child.children && this.#isSource(child.name)) ?? [];
    const hasNamedFiles =
      loose.some(({ name }) => splitDownloadName(name)) || (loose.length > 0 && !this.#holdsDirectly(folder));
    return (
      hasNamedFiles ||
      this.#peopleIn(folder).length > 0 ||
      this.#problemsIn(folder).size === 0 ||
      this.#holdsDownloads(folder)
    );
  }

  /**
   * A room's folder holds contestants, and a contestant's folder holds problems. A folder that could be either is
   * treated like the folders beside it.
   */
  #roomsAmong(folders: HandedIn[]): HandedIn[] {
    const hasContestants = folders.some((one) => this.#holdsDirectly(one) && !this.#isSurelyRoom(one));
    const rooms = folders.filter((one) => this.#isSurelyRoom(one) || (!hasContestants && this.#mayBeRoom(one, 2)));
    return rooms.length > 0 && !hasContestants
      ? folders.filter((one) => rooms.includes(one) || this.#mayBeRoom(one, 1))
      : rooms;
  }

  #isSurelyRoom(folder: HandedIn): boolean {
    if (this.#isKnown(folder.name) || splitDownloadName(folder.name)) return false;
    const people = this.#peopleIn(folder);
    if (
      people.some(({ name }) => this.#isKnown(name) && !this.#problems.whole(name)) ||
      (people.length > 0 && ROOM.test(folder.name))
    )
      return true;
    // If several subfolders hold the same problem, they belong to different people.
    const sharing = [...this.#problemsIn(folder)].map(
      (problem) => people.filter((one) => this.#problemsIn(one).has(problem)).length,
    );
    const isDirect = this.#holdsDirectly(folder);
    return (
      Math.max(0, ...sharing) >= (isDirect ? 3 : 2) || (!isDirect && people.some((one) => this.#isSurelyRoom(one)))
    );
  }

  #mayBeRoom(folder: HandedIn, fewestPeople: number): boolean {
    return (
      !this.#isKnown(folder.name) && !splitDownloadName(folder.name) && this.#peopleIn(folder).length >= fewestPeople
    );
  }

  /** The subfolders that hold problems' files, and whose names may be people's. */
  #peopleIn({ name, children = [] }: HandedIn): HandedIn[] {
    return children.filter((child) => {
      const held = [...this.#problemsIn(child)];
      const problem = this.#problems.whole(child.name);
      const isOwn = OWN_FOLDER.test(child.name) || plainName(personOf(child.name)) === plainName(personOf(name));
      // A contestant may have the same name as a problem. That folder then holds other problems too.
      const isPerson = problem ? held.some((other) => other !== problem) : !isOwn || this.#peopleIn(child).length > 1;
      return child.children && held.length > 0 && (isPerson || (!problem && this.#isKnown(child.name)));
    });
  }

  #holdsDirectly({ children = [] }: HandedIn): boolean {
    return children.some(({ name, children }) =>
      children ? this.#problems.whole(name) : this.#isSource(name) && this.#problems.whole(stemOf(name)),
    );
  }

  #holdsDownloads({ children = [] }: HandedIn): boolean {
    return children.some((child) => splitDownloadName(child.name) || this.#holdsDownloads(child));
  }

  /** The problems that an entry's source files, or its folders, are named after. */
  #problemsIn(entry: HandedIn): Set<string> {
    const { name, children } = entry;
    const known = this.#held.get(entry);
    if (known) return known;
    const own = children
      ? this.#problems.whole(name)
      : this.#isSource(name) && this.#problems.partly(stemOf(name))?.problem;
    const held = new Set([...(own ? [own] : []), ...(children ?? []).flatMap((child) => [...this.#problemsIn(child)])]);
    this.#held.set(entry, held);
    return held;
  }
}

function personOf(entryName: string): string {
  return splitDownloadName(entryName)?.person ?? entryName.replace(ARCHIVE, "");
}
