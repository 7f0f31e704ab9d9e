import { closeSync, openSync, readSync } from "node:fs";

const LOAD = 1;
const WRITABLE = 2;

/** The size of a 64-bit ELF program's global and static variables, used or not. */
export function staticDataKiB(program: string): number {
  const head = Buffer.alloc(4096);
  const file = openSync(program, "r");
  readSync(file, head);
  closeSync(file);
  if (head.toString("latin1", 0, 5) !== "\x7fELF\x02") return 0;
  const [start, size, count] = [head.readUInt32LE(32), head.readUInt16LE(54), head.readUInt16LE(56)];
  let bytes = 0;
  for (let at = start; at < start + size * count && at + size <= head.length; at += size) {
    if (head.readUInt32LE(at) === LOAD && head.readUInt32LE(at + 4) & WRITABLE)
      bytes += Number(head.readBigUInt64LE(at + 40));
  }
  return Math.floor(bytes / 1024);
}
