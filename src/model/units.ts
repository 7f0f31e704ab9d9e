const MS_PER_UNIT: [RegExp, number][] = [
  [/^(|s|secs?|seconds?|秒)$/, 1000],
  [/^(ms|msecs?|milliseconds?|毫秒)$/, 1],
  [/^(mins?|minutes?)$/, 60_000],
];

const KIB_PER_UNIT: [RegExp, number][] = [
  [/^(b|bytes?)$/, 1 / 1024],
  [/^(k|ki?b|kilobytes?)$/, 1],
  [/^(|m|mi?b|megabytes?)$/, 1024],
  [/^(g|gi?b|gigabytes?)$/, 1024 * 1024],
];

/** "1 s", "1000ms"; a bare number is seconds. Undefined when malformed or under a millisecond. */
export function parseTimeMs(text: string | number): number | undefined {
  return parseQuantity(text, MS_PER_UNIT);
}

/** "64 MB", "64m", "65536 kB"; a bare number is MB, and MB is 2^20 bytes. Undefined when malformed or under 1 kB. */
export function parseSizeKiB(text: string | number): number | undefined {
  return parseQuantity(text, KIB_PER_UNIT);
}

/** "1 s", "1.5 s", "250 ms". */
export function formatTime(ms: number): string {
  const whole = Math.round(ms);
  return whole < 1000 ? `${whole} ms` : `${whole / 1000} s`;
}

/** "64 MB", "1.5 MB", "512 kB". Rounded to a tenth of a MB. */
export function formatSize(kiB: number): string {
  return kiB < 1024 ? `${Math.round(kiB)} kB` : `${Number((kiB / 1024).toFixed(1))} MB`;
}

/** Exact enough to be typed back as `score`, so 99.999 is not shown as 100. */
export function formatScore(score: number): string {
  return String(Number(score.toFixed(6)));
}

function parseQuantity(text: string | number, units: [RegExp, number][]): number | undefined {
  const plain = String(text).normalize("NFKC").trim().toLowerCase();
  const [, amount, unit = ""] = /^(\d+(?:_\d+)*(?:\.\d+)?|\.\d+)\s*(\p{L}*)$/u.exec(plain) ?? [];
  const scale = units.find(([pattern]) => pattern.test(unit))?.[1];
  if (amount === undefined || scale === undefined) return undefined;
  const value = Math.round(Number(amount.replaceAll("_", "")) * scale);
  return value > 0 && Number.isSafeInteger(value) ? value : undefined;
}
