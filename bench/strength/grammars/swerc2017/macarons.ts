import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.int("N", 1, 8);
  input.endLine();
  input.bigint("M", 1, 10n ** 18n);
});
