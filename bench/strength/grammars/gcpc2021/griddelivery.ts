import { defineInput } from "ojpack";

export default defineInput((input) => {
  const h = input.int("h", 1, 2000);
  const w = input.int("w", 1, 2000);
  input.grid("city", h, w, "_C");
});
