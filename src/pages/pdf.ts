import { accessSync, constants, existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { Refusal } from "../model/diagnostic.ts";
import { requireFonts } from "./fonts.ts";

const BROWSERS = ["chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome", "microsoft-edge"];
const DEADLINE_MS = 120_000;

/** Without these the browser contacts Google's servers at every start. */
export const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND",
];

/** Prints a self-contained page with the system's browser. The same page gives the same bytes. */
export async function printPdf(html: string, signal?: AbortSignal): Promise<Buffer> {
  const browser = findBrowser();
  if (!browser) {
    const searched = process.env.CHROME_PATH
      ? `CHROME_PATH (${process.env.CHROME_PATH}) is not a program`
      : "none was found";
    throw new Refusal(
      "browser-missing",
      `a PDF needs Chromium or Chrome, and ${searched}. Install one (Debian: apt install chromium), or name it in CHROME_PATH`,
    );
  }
  await requireFonts(html);

  // A snap has a /tmp of its own, and cannot see ours.
  const parent = browser.startsWith("/snap/") ? join(homedir(), "snap/chromium/common") : tmpdir();
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(join(parent, "ojpack-pdf-"));
  try {
    await writeFile(join(folder, "page.html"), html);
    return withoutDates(await print(browser, folder, signal));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The browser that `CHROME_PATH` names, or else the first one on `PATH`. */
export function findBrowser(): string | undefined {
  const { CHROME_PATH, PATH = "" } = process.env;
  const folders = PATH.split(delimiter).filter(Boolean);
  const names = CHROME_PATH ? [CHROME_PATH] : BROWSERS;
  return names
    .flatMap((name) => (name.includes("/") ? [resolve(name)] : folders.map((folder) => resolve(folder, name))))
    .find(isExecutable);
}

async function print(browser: string, folder: string, cancelSignal?: AbortSignal): Promise<Buffer> {
  const output = join(folder, "page.pdf");
  const result = await execa(
    browser,
    [
      "--headless",
      ...QUIET_FLAGS,
      // Chromium will not start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      `--user-data-dir=${join(folder, "profile")}`,
      "--no-pdf-header-footer",
      `--print-to-pdf=${output}`,
      pathToFileURL(join(folder, "page.html")).href,
    ],
    { reject: false, timeout: DEADLINE_MS, stdin: "ignore", cancelSignal, cleanup: false },
  );
  if (!result.failed && existsSync(output)) return readFile(output);
  const cause = result.timedOut
    ? `it took over ${DEADLINE_MS / 1000} s`
    : result.stderr.slice(-600) || "it gave no reason";
  throw new Refusal("browser-failed", `${browser} did not print the page: ${cause}`);
}

/** Dates become spaces of the same length, so that the byte offsets in the PDF's index stay right. */
function withoutDates(pdf: Buffer): Buffer {
  const blanked = pdf
    .toString("latin1")
    .replace(/\/(CreationDate|ModDate) \(D:[^)]*\)/g, (entry) => " ".repeat(entry.length));
  return Buffer.from(blanked, "latin1");
}

function isExecutable(location: string): boolean {
  try {
    accessSync(location, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
