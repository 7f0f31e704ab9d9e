import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.bigint("n", 1, 10n ** 18n);
});
