// Runs in a statement, and gives each sample and listing a copy button. Selecting by hand would lose the last newline.
const { copy, copied } = document.currentScript.dataset;

for (const pre of document.querySelectorAll("article pre")) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: copy });
  const frame = Object.assign(document.createElement("div"), { className: "copyable" });
  pre.replaceWith(frame);
  frame.append(button, pre);
  button.addEventListener("click", async () => {
    await copyText(pre.textContent);
    button.textContent = copied;
    setTimeout(() => button.replaceChildren(copy), 1500);
  });
}

function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page that is served over plain HTTP, as in many exam rooms, has no navigator.clipboard.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  return document.execCommand("copy");
}
