import { documentOf } from "../../api/document.ts";
import type { DoctorResult } from "../../workflows/doctor.ts";
import { defineCommand } from "../command.ts";
import type { Look } from "../terminal/look.ts";
import { inertName, tabulate } from "../terminal/text.ts";

const TMP_HINT = "needs user namespaces; only for a checker or other jury program that writes under /tmp";

export const doctorCommand = defineCommand()({
  usage: "doctor",
  summary: "Show which compilers and sandbox features this machine has",
  options: {},
  examples: [["ojpack doctor", "See why a language or the sandbox is unavailable"]],
  empty: { toolchains: [] },
  call: (_, { engine }) =>
    documentOf<DoctorResult>({ toolchains: [] }, {}, async () =>
      (await import("../../workflows/doctor.ts")).doctor(engine),
    ),
  show,
});

function show({ paint }: Look, { toolchains, sandbox, browser, cache = "" }: DoctorResult): string[] {
  if (!sandbox) return [];
  const row = (name: string, found: boolean, detail: string): string[] => [
    `  ${name}`,
    found ? paint("green", "found") : paint("yellow", "missing"),
    inertName(detail),
  ];
  return tabulate([
    [paint("bold", "Languages")],
    ...toolchains.map(({ name, path, version, hint, fault }) =>
      fault
        ? [`  ${name}`, paint("red", "broken"), "see below"]
        : row(name, !!path, path ? `${version}  ${path}` : (hint ?? "")),
    ),
    [paint("bold", "Sandbox")],
    row("Landlock", sandbox.landlockAbi > 0, sandbox.landlockAbi > 0 ? `ABI ${sandbox.landlockAbi}` : ""),
    row("seccomp", sandbox.seccomp, ""),
    row("Private /tmp", sandbox.privateTmp, sandbox.privateTmp ? "" : TMP_HINT),
    [paint("bold", "PDF")],
    row("Chromium", !!browser, browser ?? "install Chromium or Chrome"),
    [paint("bold", "Cache")],
    [`  ${inertName(cache)}`],
  ]);
}
