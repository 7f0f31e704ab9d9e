import { defineInput } from "ojpack";

export default defineInput((input) => {
  input.string("s", [1, 1e5], "hdcs");
});
