import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.bigint("N", 1, 10n ** 18n);
});
