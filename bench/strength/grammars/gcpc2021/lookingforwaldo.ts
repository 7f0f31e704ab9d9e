import { defineInput } from "ojpack";

export default defineInput((input) => {
  const h = input.int("h", 1, 1e5);
  const w = input.int("w", 1, Math.floor(1e5 / h));
  input.grid("letters", h, w, "A-Z");
});
