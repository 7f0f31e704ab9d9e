/** A compile error: the fault is in the source. `Compiler` turns it into a result, so other layers never see it. */
export class Rejection extends Error {}
