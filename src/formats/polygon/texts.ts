import { basename } from "node:path";
import type { Problem, StatementFile } from "../../model/problem.ts";
import { safeName } from "../names.ts";
import type { PackageFolder } from "../package-folder.ts";
import { statementFile } from "../statements.ts";
import { type Element, IN_XML, select } from "./element.ts";

/** Polygon names languages in English. Any other keeps its name. */
const LANGUAGE_CODES = new Map(
  Object.entries({
    arabic: "ar",
    armenian: "hy",
    azerbaijani: "az",
    belarusian: "be",
    bulgarian: "bg",
    chinese: "zh",
    english: "en",
    french: "fr",
    georgian: "ka",
    german: "de",
    hebrew: "he",
    indonesian: "id",
    italian: "it",
    japanese: "ja",
    kazakh: "kk",
    korean: "ko",
    kyrgyz: "ky",
    persian: "fa",
    polish: "pl",
    portuguese: "pt",
    romanian: "ro",
    russian: "ru",
    spanish: "es",
    turkish: "tr",
    ukrainian: "uk",
    uzbek: "uz",
    vietnamese: "vi",
  }),
);

export function polygonLanguage(code: string): string {
  const [base] = code.split(/[-_]/);
  return [...LANGUAGE_CODES].find(([, known]) => known === (base || "en"))?.[0] ?? safeName(code);
}

export function readTexts(folder: PackageFolder, xml: Element): Pick<Problem, "names" | "statements"> {
  const languageOf = ({ attributes: { language = "" } }: Element): string =>
    LANGUAGE_CODES.get(language) ?? safeName(language);
  const files = (path: string, kind: StatementFile["kind"]): StatementFile[] =>
    select(xml, path).flatMap((element) => {
      const file = folder.find(element.attributes.path ?? "", IN_XML);
      return file ? statementFile(folder, file, kind, languageOf(element)) : [];
    });
  const titles = select(xml, "names/name").map((name) => [languageOf(name), name.attributes.value ?? ""]);
  return {
    names:
      titles.length > 0 ? Object.fromEntries(titles) : { "": xml.attributes["short-name"] ?? basename(folder.root) },
    statements: [...files("statements/statement", "statement"), ...files("tutorials/tutorial", "editorial")],
  };
}
