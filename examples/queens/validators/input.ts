import { defineInput } from "ojpack";

export default defineInput((input, { max_n }) => {
  input.int("n", 4, max_n);
  input.endLine();
});
