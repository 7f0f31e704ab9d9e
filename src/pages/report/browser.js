// Runs in the report. Users' text reaches the page only as text nodes. data.ts gives the shape of the data.
const { tests, solutions, texts, verdictNames } = JSON.parse(document.getElementById("data").textContent);
const [grid, range, failedOnly] = ["grid", "range", "failed-only"].map((id) => document.getElementById(id));
const summary = document.querySelector(".solutions");
const dialog = document.querySelector("dialog");

/** Laying out cells is what takes time, so the grid shows about 5,000 at once. */
const RANGE_SIZE = Math.max(25, Math.min(200, Math.floor(100 / solutions.length) * 50));
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let columns = [];

summary?.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  if (target.closest("thead")) sortBy(target.parentElement);
  else explainVerdict(solutions[target.closest("tr").dataset.solution]);
});
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
dialog.querySelector("button").addEventListener("click", () => dialog.close());
if (grid) {
  grid.addEventListener("click", ({ target }) => target.matches("tbody td") && openCell(target));
  grid.addEventListener("keydown", moveInGrid);
  range.addEventListener("change", drawGrid);
  failedOnly.addEventListener("change", chooseColumns);
  chooseColumns();
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function hasFailed(cell) {
  return cell !== 0 && texts[cell[0]] !== "AC";
}

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const keyOf = (row) => row.cells[heading.cellIndex].dataset.key;
  const order = (a, b) => (heading.cellIndex < 2 ? compare(keyOf(a), keyOf(b)) : keyOf(a) - keyOf(b));
  const [body] = summary.tBodies;
  body.append(...[...body.rows].sort((a, b) => direction * order(a, b)));
  if (grid) drawGrid();
}

function chooseColumns() {
  columns = [...tests.keys()].filter(
    (test) => !failedOnly.checked || solutions.some(({ cells }) => hasFailed(cells[test])),
  );
  range.replaceChildren();
  for (let start = 0; start < columns.length; start += RANGE_SIZE) {
    range.add(new Option(`${start + 1}–${Math.min(start + RANGE_SIZE, columns.length)} of ${columns.length}`, start));
  }
  range.parentElement.hidden = range.length < 2;
  drawGrid();
}

/** The rows follow the order of the table above. */
function drawGrid() {
  const shown = columns.slice(Number(range.value), Number(range.value) + RANGE_SIZE);
  const headings = shown.map((test) => {
    const name = texts[tests[test].name];
    return element("th", { scope: "col", title: name }, element("span", {}, name.replace(/^secret\//, "")));
  });
  const rows = [...summary.tBodies[0].rows].map(({ dataset }) => {
    const solution = solutions[dataset.solution];
    const path = texts[solution.path];
    const name = element("th", { scope: "row", title: path }, element("div", {}, path.replace(/^solutions\//, "")));
    return element("tr", {}, name, ...shown.map((test) => drawCell(solution, test)));
  });
  grid.replaceChildren(
    element("thead", {}, element("tr", {}, element("td"), ...headings)),
    element("tbody", {}, ...rows),
  );
  grid.querySelector("tbody td")?.setAttribute("tabindex", "0");
}

function drawCell(solution, test) {
  const cell = solution.cells[test];
  const verdict = cell ? texts[cell[0]] : "";
  const title = `${texts[tests[test].name]}: ${cell ? `${verdictNames[verdict]}, ${texts[cell[1]]}, ${texts[cell[2]]}` : "not run"}`;
  return element("td", { className: verdict, title, solution, test }, verdict === "AC" ? "✓" : verdict || "·");
}

/** The grid is one stop for the Tab key, and remembers its cell. */
function focusCell(cell) {
  grid.querySelector("[tabindex]").removeAttribute("tabindex");
  cell.tabIndex = 0;
  cell.focus();
}

function moveInGrid(event) {
  const { target, key } = event;
  if (key === "Enter" || key === " ") openCell(target);
  else if (Object.hasOwn(ARROWS, key)) {
    const [down, right] = ARROWS[key];
    const next = grid.rows[target.parentElement.rowIndex + down]?.cells[target.cellIndex + right];
    if (next?.matches("tbody td")) focusCell(next);
  } else return;
  event.preventDefault();
}

function openCell(cell) {
  focusCell(cell);
  explainTest(cell.solution, cell.test);
}

function explainVerdict(solution) {
  const failed = solution.cells.findIndex(hasFailed);
  if (failed >= 0) explainTest(solution, failed);
  else show(texts[solution.path], verdictLine(solution.verdict), pane("Message", texts[solution.message]));
}

function explainTest(solution, index) {
  const test = tests[index];
  const cell = solution.cells[index];
  const [
    verdict,
    time,
    memory,
    message,
    input = texts[test.input],
    expected = texts[test.answer],
    actual,
    stderr,
    marks,
  ] = (cell || []).map((number) => texts[number]);
  const [timeLimit, memoryLimit] = solution.limits;
  const [inExpected, inActual] = JSON.parse(marks || "[]");
  const panes = [
    pane("Input", input, true),
    pane("Expected output", expected, true, inExpected),
    actual !== undefined && pane("Actual output", actual, true, inActual),
  ];
  show(
    `${texts[solution.path]} on ${texts[test.name]}`,
    texts[test.description] && element("p", { className: "hint" }, texts[test.description]),
    cell
      ? verdictLine(verdict, ` · ${time} of ${timeLimit} · ${memory} of ${memoryLimit}`)
      : element("p", {}, "This test was not run."),
    pane("Message", message),
    element("div", { className: "panes" }, ...panes),
    pane("Standard error", stderr),
  );
}

function verdictLine(verdict, figures) {
  return element("p", {}, element("span", { className: `verdict ${verdict}` }, verdictNames[verdict]), figures);
}

/** A titled text, with a mark on the range of it that the checker rejected. */
function pane(title, text, evenIfEmpty, rejected) {
  if (!text && !evenIfEmpty) return undefined;
  const parts = rejected
    ? [text.slice(0, rejected[0]), element("mark", {}, text.slice(...rejected)), text.slice(rejected[1])]
    : [text];
  return element("div", {}, element("h3", {}, title), element("pre", {}, ...parts));
}

function show(title, ...parts) {
  const heading = element("h2", { id: "detail-title" }, title);
  document.getElementById("detail").replaceChildren(heading, ...parts.filter(Boolean));
  dialog.showModal();
}
