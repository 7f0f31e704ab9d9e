import type { Origin } from "../../model/diagnostic.ts";
import type { ConstantValues } from "../../model/problem.ts";
import { MAX_CONFIG_BYTES } from "../limits.ts";
import type { PackageFolder } from "../package-folder.ts";
import { didYouMean } from "../spelling.ts";
import { placeOf } from "../yaml/places.ts";
import type { Config } from "./config.ts";

/** `200000`, `2e5`, `2.5e5`, `2*10^5`, `10^9+7`, `2**31-1`. A leading zero makes text, as in an alphabet `01`. */
const FORMULA =
  /^([+-])?(?:(\d+)[*×·](?!\*))?(0|[1-9]\d*)(?:\.(\d*))?(?:e\+?(\d{1,4})|(?:\^|\*\*)(\d{1,4}))?([+-]\d+)?$/i;
const DECIMAL = /^[+-]?(\d+\.\d*|\.\d+|\d+(?=e))(e[+-]?\d+)?$/i;

export function readConstants(config: Config, written: Record<string, string>, path: string[]): ConstantValues {
  const entries = Object.entries(written).map(([name, text]) => {
    if (config.quoted.has(placeOf([...path, name]))) return [name, text];
    if (/^-?\d{1,3}([, ]\d{3})+$/.test(text)) {
      const advice = `write ${text.replace(/[, ]/g, "_")} for a number, or put quotes around text`;
      config.folder.error("invalid-value", `the constant ${name} is ambiguous; ${advice}`, config.at(...path, name));
    }
    return [name, constantValue(text)];
  });
  return Object.fromEntries(entries);
}

/** The number that unquoted text spells, exact where it is an integer; otherwise the text. */
export function constantValue(text: string): ConstantValues[string] {
  const plain = text
    .normalize("NFKC")
    .replace(/(?<=\d)_(?=\d)/g, "")
    .replace(/ ?([*×·^+-]) ?/g, "$1");
  const integer = text.length > 5000 || /[²³¹⁰-⁹]/.test(text) ? undefined : exactInteger(plain);
  if (integer !== undefined) return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
  return DECIMAL.test(plain) && Number.isFinite(+plain) ? +plain : text;
}

/** Fills `{{name}}` into arguments. `{{seed}}` stays where `keepSeed` is set. */
export function fillConstants(
  folder: PackageFolder,
  args: string[],
  constants: ConstantValues,
  where: Origin,
  keepSeed = false,
): string[] {
  let room = MAX_CONFIG_BYTES;
  return args.map((arg) =>
    arg.replace(/\{\{\s*([^{}\s]+)\s*\}\}/g, (whole, name: string) => {
      if (Object.hasOwn(constants, name)) {
        const value = room < 0 ? "" : String(constants[name]);
        room -= value.length;
        if (room >= 0) return value;
        return folder.error("too-large", "the constants in these arguments come to more than 4 MB", where) ?? "";
      }
      if (keepSeed && name === "seed") return "{{seed}}";
      const known = [...Object.keys(constants), ...(keepSeed ? ["seed"] : [])];
      folder.error("unknown-constant", `there is no constant ${name}${didYouMean(name, known)}`, where);
      return whole;
    }),
  );
}

function exactInteger(text: string): bigint | undefined {
  const [, sign, factor = "1", whole, fraction, tens, power, offset] = FORMULA.exec(text) ?? [];
  if (whole === undefined) return undefined;
  // "1-5" is a range, and "0.5" or "2.0" a decimal.
  if (tens === undefined && (fraction !== undefined || (offset !== undefined && power === undefined))) return undefined;
  const shift = Number(tens ?? 0) - (fraction?.length ?? 0);
  if (shift < 0 || whole.length * Number(power ?? 1) > 20_000) return undefined;
  const base = BigInt(whole + (fraction ?? "")) * 10n ** BigInt(shift);
  return (sign === "-" ? -1n : 1n) * BigInt(factor) * base ** BigInt(power ?? 1) + BigInt(offset ?? 0);
}
