import type { ShownDiagnostic } from "../../model/documents.ts";
import type { Look } from "./look.ts";
import { indent, inert, inertName } from "./text.ts";

/** Warnings first, so that the errors are what stays on the screen. */
export function formatDiagnostics(look: Look, diagnostics: ShownDiagnostic[]): string[] {
  const ordered = diagnostics.toSorted((a, b) => Number(a.severity === "error") - Number(b.severity === "error"));
  return ordered.flatMap(({ severity, file, line, message, reproduce }) => {
    const label = look.paint("bold", look.paint(severity === "error" ? "red" : "yellow", `${severity}:`));
    const place = file ? `${look.paint("bold", inertName(line ? `${file}:${line}` : file))}: ` : "";
    const [first, ...rest] = inert(message.trimEnd()).split("\n");
    const hint = reproduce ? [look.paint("dim", `reproduce: ${inertName(reproduce)}`)] : [];
    return [`${label} ${place}${first}`, ...[...rest, ...hint].map((text) => indent(text, 2))];
  });
}
