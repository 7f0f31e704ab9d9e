// Runs in the report. Users' text reaches the page only as text nodes. data.ts gives the shape of the data.
const { problems, texts, verdictNames } = JSON.parse(document.getElementById("data").textContent);
const dialog = document.querySelector("dialog");

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** As many tests as fit across A4 paper. */
const PRINTED_COLUMNS = 20;
const MOST_TEST_BUTTONS = 100;

for (const part of document.querySelectorAll("[data-problem]")) {
  const start = () => setUpProblem(part, problems[part.dataset.problem]);
  if (part.open === false) part.addEventListener("toggle", start, { once: true });
  else start();
}
document.addEventListener("click", ({ target }) => {
  const [problem, solution, test] = target.closest("[data-open]")?.dataset.open.split(" ") ?? [];
  if (test) explainTest(problems[problem], problems[problem].solutions[solution], Number(test));
  else if (solution) explainVerdict(problems[problem], problems[problem].solutions[solution]);
  if (target.matches("nav a")) document.querySelector(`details${target.hash}`)?.setAttribute("open", "");
});
setUpDialog();

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function hasFailed(cell) {
  return cell !== 0 && texts[cell[0]] !== "AC";
}

function setUpDialog() {
  // A drag that selects text may start or end outside the dialog, and only a click wholly outside may close it.
  const isOutside = ({ clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom;
  };
  let startedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    startedOutside = isOutside(event);
  });
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog && startedOutside && isOutside(event)) dialog.close();
  });
  dialog.querySelector(".close").addEventListener("click", () => dialog.close());
}

function setUpProblem(part, problem) {
  const summary = part.querySelector(".solutions");
  const redraw = part.querySelector(".grid") && setUpGrid(part, problem);
  summary?.tHead.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    sortBy(target.parentElement);
    redraw?.();
  });
}

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const keyOf = (row) => row.cells[heading.cellIndex].dataset.key;
  const order = (a, b) => (heading.cellIndex < 2 ? compare(keyOf(a), keyOf(b)) : keyOf(a) - keyOf(b));
  const [body] = heading.closest("table").tBodies;
  body.append(...[...body.rows].sort((a, b) => direction * order(a, b)));
}

/** Gives the function that draws the grid again. */
function setUpGrid(part, problem) {
  const { tests, solutions } = problem;
  const [grid, range, failedOnly, printed] = [".grid", ".range", ".failed-only", ".printed-grid"].map((selector) =>
    part.querySelector(selector),
  );
  // Laying out cells is what takes time, so the grid shows about 5,000 at once.
  const rangeSize = Math.max(25, Math.min(200, Math.floor(100 / solutions.length) * 50));
  const sortedRows = () =>
    [...part.querySelector(".solutions tbody").rows].map(({ dataset }) => solutions[dataset.solution]);
  const columnsBy = (size) => {
    const all = [...tests.keys()].filter(
      (test) => !failedOnly.checked || solutions.some(({ cells }) => hasFailed(cells[test])),
    );
    return Array.from({ length: Math.ceil(all.length / size) }, (_, index) =>
      all.slice(index * size, (index + 1) * size),
    );
  };
  const draw = () => {
    grid.replaceChildren(...drawGrid(problem, sortedRows(), columnsBy(rangeSize)[range.selectedIndex] ?? []));
    grid.querySelector("tbody td")?.setAttribute("tabindex", "0");
  };
  const listRanges = () => {
    const ranges = columnsBy(rangeSize);
    const total = ranges.flat().length;
    const label = ({ length }, index) => `${index * rangeSize + 1}–${index * rangeSize + length} of ${total}`;
    range.replaceChildren(...ranges.map((columns, index) => new Option(label(columns, index))));
    range.parentElement.hidden = ranges.length < 2;
    draw();
  };
  const drawForPaper = () => {
    const tables = columnsBy(PRINTED_COLUMNS).map((columns) => drawGrid(problem, sortedRows(), columns));
    printed.replaceChildren(...tables.map((parts) => element("table", { className: "grid" }, ...parts)));
  };

  grid.addEventListener("click", ({ target }) => target.matches("tbody td") && openCell(target));
  grid.addEventListener("keydown", moveInGrid);
  range.addEventListener("change", draw);
  failedOnly.addEventListener("change", listRanges);
  addEventListener("beforeprint", drawForPaper);
  matchMedia("print").addEventListener("change", ({ matches }) => matches && drawForPaper());
  listRanges();
  return draw;
}

function drawGrid(problem, solutions, columns) {
  const headings = columns.map((test) => {
    const name = texts[problem.tests[test].name];
    return element("th", { scope: "col", title: name }, element("span", {}, name.replace(/^secret\//, "")));
  });
  const rows = solutions.map((solution) => {
    const path = texts[solution.path];
    const name = element("th", { scope: "row", title: path }, element("div", {}, path.replace(/^solutions\//, "")));
    return element("tr", {}, name, ...columns.map((test) => drawCell(problem, solution, test)));
  });
  return [element("thead", {}, element("tr", {}, element("td"), ...headings)), element("tbody", {}, ...rows)];
}

function drawCell(problem, solution, test) {
  const { verdict, title } = describeCell(problem, solution, test);
  return element("td", { className: verdict, title, problem, solution, test }, cellText(verdict));
}

function describeCell({ tests }, { cells }, test) {
  const [verdict = "", time, memory] = (cells[test] || []).map((number) => texts[number]);
  const result = verdict ? `${verdictNames[verdict]}, ${time}, ${memory}` : "not run";
  return { verdict, title: `${texts[tests[test].name]}: ${result}` };
}

/** The grid is one stop for the Tab key, and remembers its cell. */
function focusCell(cell) {
  cell.closest("table").querySelector("[tabindex]").removeAttribute("tabindex");
  cell.tabIndex = 0;
  cell.focus();
}

function moveInGrid(event) {
  const { target, key } = event;
  if (key === "Enter" || key === " ") openCell(target);
  else if (Object.hasOwn(ARROWS, key)) {
    const [down, right] = ARROWS[key];
    const next = event.currentTarget.rows[target.parentElement.rowIndex + down]?.cells[target.cellIndex + right];
    if (next?.matches("tbody td")) focusCell(next);
  } else return;
  event.preventDefault();
}

function openCell(cell) {
  focusCell(cell);
  explainTest(cell.problem, cell.solution, cell.test);
}

function explainVerdict(problem, solution) {
  const failed = solution.cells.findIndex(hasFailed);
  if (failed >= 0) return explainTest(problem, solution, failed);
  const message = pane("Message", texts[solution.message]);
  show(texts[solution.path], testButtons(problem, solution), verdictLine(solution.verdict), message);
}

function explainTest(problem, solution, index) {
  const test = problem.tests[index];
  const cell = solution.cells[index];
  const [verdict, time, memory, message, ...evidence] = (cell || []).map((number) => texts[number]);
  const [input = texts[test.input], expected = texts[test.answer], actual, stderr, marks, dialogue] = evidence;
  const [timeLimit, memoryLimit] = solution.limits;
  const [inExpected, inActual] = JSON.parse(marks || "[]");
  const panes = [
    pane("Input", input, true),
    pane("Dialogue (> solution, < interactor)", dialogue),
    pane("Expected output", expected, !dialogue, inExpected),
    actual !== undefined && pane("Actual output", actual, !dialogue, inActual),
  ];
  show(
    `${texts[solution.path]} on ${texts[test.name]}`,
    testButtons(problem, solution, index),
    texts[test.description] && element("p", { className: "hint" }, texts[test.description]),
    cell
      ? verdictLine(verdict, ` · ${time} of ${timeLimit} · ${memory} of ${memoryLimit}`)
      : element("p", {}, "This test was not run."),
    pane("Message", message),
    element("div", { className: "panes" }, ...panes),
    pane("Standard error", stderr),
  );
}

/** A button for each of a solution's tests, to move between them inside the dialog. */
function testButtons(problem, solution, current) {
  if (problem.tests.length > MOST_TEST_BUTTONS || !solution.cells.some(Boolean)) return undefined;
  const buttons = problem.tests.map((_, test) => {
    const { verdict, title } = describeCell(problem, solution, test);
    const onclick = () => {
      explainTest(problem, solution, test);
      dialog.querySelector('[aria-current="true"]').focus();
    };
    const properties = {
      className: `verdict ${verdict}`,
      title,
      ariaLabel: title,
      ariaCurrent: test === current,
      onclick,
    };
    return element("button", properties, cellText(verdict));
  });
  return element("div", { className: "strip" }, ...buttons);
}

function cellText(verdict) {
  return { AC: "✓", partial: "◐" }[verdict] || verdict || "·";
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
  return element("div", { className: "pane" }, element("h4", {}, title), element("pre", {}, ...parts));
}

function show(title, ...parts) {
  const heading = element("h2", { id: "detail-title" }, title);
  document.getElementById("detail").replaceChildren(heading, ...parts.filter(Boolean));
  if (!dialog.open) dialog.showModal();
}
