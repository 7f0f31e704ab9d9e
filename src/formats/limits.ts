/** What a package may hold. docs/limits.md and docs/importing.md state these figures. */
export const MAX_CONFIG_BYTES = 4 * 2 ** 20;
export const MAX_YAML_DEPTH = 32;
/** Counted with every alias written out. */
export const MAX_YAML_VALUES = 200_000;
export const MAX_TESTS = 100_000;
export const MAX_GROUPS = 1000;
export const MAX_FOLDER_DEPTH = 32;
export const MAX_LISTED_FILES = 1_000_000;
export const MAX_ZIP_BYTES = 8 * 2 ** 30;
export const MAX_ZIP_ENTRIES = 300_000;
export const MAX_TIME_MS = 600_000;
/** Low enough that a bare 32768, meant as kB, is refused. */
export const MAX_SIZE_KIB = 16 * 2 ** 20;
