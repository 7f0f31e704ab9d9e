import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.require(input.bigint("n", 1, 10n ** 18n) % 2n === 1n, "n must be odd");
});
