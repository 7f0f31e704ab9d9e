/** Bytes that follow the tag of a constant, by tag (JVM specification, 4.4). Text, tag 1, states its own length. */
const CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

/** The second is that of Java 25's instance main methods. */
const MAIN_DESCRIPTORS = ["([Ljava/lang/String;)V", "()V"];
const FIRST_VERSION_WITH_INSTANCE_MAIN = 69;
const PUBLIC_STATIC = 0x9;

/** Whether a class file has a method that `java` can start. */
export function declaresMain(file: Buffer): boolean {
  try {
    const isLenient = file.readUInt16BE(6) >= FIRST_VERSION_WITH_INSTANCE_MAIN;
    return readMethods(file).some(({ access, name, descriptor }) => {
      if (name !== "main" || !MAIN_DESCRIPTORS.includes(descriptor ?? "")) return false;
      return isLenient || (descriptor === MAIN_DESCRIPTORS[0] && (access & PUBLIC_STATIC) === PUBLIC_STATIC);
    });
  } catch (cause) {
    if (cause instanceof RangeError) return false;
    throw cause;
  }
}

interface ClassMember {
  access: number;
  name?: string;
  descriptor?: string;
}

function readMethods(file: Buffer): ClassMember[] {
  let offset = 8;
  const skip = (count: number): number => {
    offset += count;
    return offset - count;
  };
  const number = (size: number): number => file.readUIntBE(skip(size), size);

  const texts = new Map<number, string>();
  for (let index = 1, count = number(2); index < count; index++) {
    const tag = number(1);
    const start = skip(tag === 1 ? number(2) : (CONSTANT_SIZES[tag] ?? 0));
    if (tag === 1) texts.set(index, file.toString("latin1", start, offset));
    if (CONSTANT_SIZES[tag] === 8) index++;
  }
  const members = (): ClassMember[] =>
    Array.from({ length: number(2) }, () => {
      const member = { access: number(2), name: texts.get(number(2)), descriptor: texts.get(number(2)) };
      for (let attributes = number(2); attributes > 0; attributes--) {
        skip(2);
        skip(number(4));
      }
      return member;
    });
  skip(6);
  skip(2 * number(2));
  const [, methods] = [members(), members()];
  return methods;
}
