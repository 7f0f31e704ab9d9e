export function sum(values: (number | undefined)[]): number {
  return values.reduce<number>((total, value = 0) => total + value, 0);
}
