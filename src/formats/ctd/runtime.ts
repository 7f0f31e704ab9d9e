// Runs a Checktestdata program over an input grammar. Every translated program starts with this text.
import type { Input } from "ojpack";

type Value = bigint | string;

/** No file that can be validated holds more characters or lines. */
const UNBOUNDED = 2n ** 31n;
const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

export class Variable {
  readonly values = new Map<string, Value>();
  /** How often each value stands in `values`. Kept from the first INARRAY on. */
  private counts: Map<Value, number> | undefined;

  constructor(
    private readonly input: Input,
    readonly name: string,
  ) {}

  get(key: string): Value {
    const value = this.values.get(key);
    if (value === undefined) this.input.require(false, `${this.name}${key && `[${key}]`} has no value`);
    return value as Value;
  }

  set(value: Value, key: string): void {
    if (this.counts) {
      this.count(this.values.get(key), -1);
      this.count(value, 1);
    }
    this.values.set(key, value);
  }

  has(value: Value): boolean {
    if (!this.counts) {
      this.counts = new Map();
      for (const each of this.values.values()) this.count(each, 1);
    }
    return Boolean(this.counts.get(value));
  }

  unset(): void {
    this.values.clear();
    this.counts?.clear();
  }

  private count(value: Value | undefined, change: number): void {
    if (value !== undefined) this.counts?.set(value, (this.counts.get(value) ?? 0) + change);
  }
}

export class Runtime {
  constructor(private readonly input: Input) {}

  /** As a number where it can be, since only a number can count other values. */
  int(name: string, lows: bigint[], highs: bigint[]): bigint {
    const [low, high] = [greatest(lows), least(highs)];
    const isSafe = low >= -SAFE && low <= SAFE && high >= -SAFE && high <= SAFE;
    return isSafe ? BigInt(this.input.int(name, Number(low), Number(high))) : this.input.bigint(name, low, high);
  }

  string(name: string, lows: bigint[], highs: bigint[], alphabet: string, pattern?: RegExp): string {
    const text = this.input.string(name, this.range(`the length of ${name}`, lows, highs), alphabet);
    if (pattern) this.input.require(pattern.test(text), `${name} does not match its REGEX`);
    return text;
  }

  /** Gives the count. */
  repeat(count: bigint, body: (round: number) => void): bigint {
    this.input.repeat(Number(this.count(count)), body);
    return count;
  }

  count(count: bigint): bigint {
    if (count < 0n || count >= 2n ** 32n) this.input.require(false, `REP cannot repeat ${count} times`);
    return count;
  }

  /** Gives the count. */
  repeatToEnd(name: string, lows: bigint[], highs: bigint[], body: (round: number) => void): bigint {
    let rounds = 0;
    this.input.repeatToEnd(name, ...this.range(name, lows, highs), (round) => {
      body(round);
      rounds = round + 1;
    });
    return BigInt(rounds);
  }

  unique(first: Variable, ...others: Variable[]): boolean {
    const seen = new Set<Value>();
    for (const { name, values } of others) {
      this.input.require(values.size === first.values.size, `${first.name} and ${name} differ in length`);
    }
    for (const [key, value] of first.values) {
      seen.add(others.reduce((tuple, other) => `${tuple}\n${other.get(key)}`, value));
    }
    return seen.size === first.values.size;
  }

  divide(a: bigint, b: bigint): bigint {
    this.input.require(b !== 0n, "the validator divides by zero");
    return a / b;
  }

  remainder(a: bigint, b: bigint): bigint {
    return a - this.divide(a, b) * b;
  }

  power(a: bigint, b: bigint): bigint {
    this.input.require(b >= 0n, "the validator raises to a negative power");
    return a ** b;
  }

  private range(name: string, lows: bigint[], highs: bigint[]): [number, number] {
    const [low, high] = [greatest([0n, ...lows]), least([UNBOUNDED, ...highs])];
    if (low > high) this.input.require(false, `${name} would have to be from ${low} to ${high}`);
    return [Number(low), Number(high)];
  }
}

function greatest(values: bigint[]): bigint {
  let best = values[0] as bigint;
  for (const value of values) if (value > best) best = value;
  return best;
}

function least(values: bigint[]): bigint {
  return -greatest(values.map((value) => -value));
}
