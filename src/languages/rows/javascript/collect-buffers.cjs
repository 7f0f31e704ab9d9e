// V8 lets 32 MB or more of dead buffers pile up, whatever its heap's size. Loaded first, this collects them sooner.
const { getHeapStatistics } = require("node:v8");

const collect = globalThis.gc;
const allowance = Number(process.env.OJPACK_GARBAGE_BYTES);
let allocated = 0;
let alive = 0;

function count(buffer) {
  allocated += buffer.byteLength;
  if (allocated < allowance) return buffer;
  allocated = 0;
  collect({ type: "minor" });
  if (getHeapStatistics().external_memory > alive + 2 * allowance) {
    collect();
    alive = getHeapStatistics().external_memory;
  }
  return buffer;
}

const counting = {
  apply: (target, self, args) => count(Reflect.apply(target, self, args)),
  construct: (target, args, kind) => {
    const made = Reflect.construct(target, args, kind === globalThis[target.name] ? target : kind);
    const isView = args[0] instanceof ArrayBuffer;
    return isView ? made : count(made);
  },
};

const TypedArray = Object.getPrototypeOf(Int8Array);
const typedArrays = Object.getOwnPropertyNames(globalThis).filter(
  (name) => name.endsWith("Array") && Object.getPrototypeOf(globalThis[name]) === TypedArray,
);
for (const name of ["ArrayBuffer", ...typedArrays]) {
  globalThis[name] = new Proxy(globalThis[name], counting);
  // Through it, `slice`, `map` and `filter` are counted too.
  globalThis[name].prototype.constructor = globalThis[name];
}
for (const [owner, names] of [
  [Buffer, ["alloc", "allocUnsafe", "from"]],
  [TypedArray.prototype, ["toReversed", "toSorted", "with"]],
]) {
  for (const name of names) owner[name] = new Proxy(owner[name], counting);
}
