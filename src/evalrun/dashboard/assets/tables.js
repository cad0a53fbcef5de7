// Filters, sorts and exports a table. The address holds the state, so a view can be shared.
function addTableControls(table) {
  const NONE = "(none)";
  const columns = [...table.tHead.rows[0].cells].map((head, index) => ({
    head,
    index,
    title: head.textContent.trim(),
    name: head.textContent.trim().toLowerCase().match(/[a-z^]+/)[0],
    filter: head.dataset.filter,
    numeric: "number" in head.dataset,
  }));
  const runId = columns.find(({ head }) => "runId" in head.dataset);
  const rows = [...table.tBodies[0].rows].map((element) => {
    const values = [...element.cells].map((cell) => cell.dataset.v ?? cell.textContent.trim());
    // The link holds the run's id, and to state it twice would add a quarter of a megabyte to 10,000 runs.
    if (runId) values[runId.index] = element.querySelector("a").href.match(/([^/#]+?)(\.html)?$/)[1];
    const words = values.filter((_, index) => !columns[index].numeric);
    return { element, values, text: words.join(" ").toLowerCase() };
  });
  const choices = (row, column) => (row.values[column.index] || NONE).split("\n");

  const given = new URLSearchParams(location.search);
  const form = make("form", { className: "filters", autocomplete: "off", onsubmit: (event) => event.preventDefault() });
  form.setAttribute("role", "search");
  const tests = new Map(); // control -> (row, value) => boolean
  let sort = "";
  let shown = rows;

  function addControl(label, control, test) {
    tests.set(control, test);
    form.append(make("label", {}, make("span", {}, label), control));
  }

  addControl("Search", make("input", { type: "search", name: "q" }), (row, value) =>
    value.toLowerCase().split(/\s+/).every((word) => row.text.includes(word)),
  );
  for (const column of columns.filter(({ filter }) => filter && filter !== "date")) {
    const options = new Set(rows.flatMap((row) => choices(row, column)));
    // A value from the address stays, though no row has it: an empty table is then the true answer.
    if (given.get(column.filter)) options.add(given.get(column.filter));
    else if (options.size < 2 && column.head.hidden) continue;
    const select = make("select", { name: column.filter }, new Option("All", ""));
    select.append(...[...options].sort().map((value) => new Option(value, value)));
    addControl(column.title, select, (row, value) => choices(row, column).includes(value));
  }
  for (const { index } of columns.filter(({ filter }) => filter === "date")) {
    const date = (row) => row.values[index].slice(0, 10);
    addControl("From", make("input", { type: "date", name: "from" }), (row, value) => date(row) >= value);
    addControl("To", make("input", { type: "date", name: "to" }), (row, value) => date(row) <= value);
  }

  const tally = make("output");
  const clear = make("button", { type: "reset" }, "Clear");
  const nothing = make("p", { className: "note" }, "No row matches. Clear the filters to see them all.");
  const download = make("button", { type: "button", onclick: exportCsv }, "Export CSV");
  form.append(make("div", { className: "actions" }, tally, clear, download));
  form.oninput = update;
  form.onreset = () => setTimeout(update);
  table.parentElement.before(form);
  table.parentElement.after(nothing);

  for (const column of columns.filter(({ head }) => !head.hidden)) {
    const onclick = () => {
      sort = sort === column.name ? `-${column.name}` : sort === `-${column.name}` ? "" : column.name;
      update();
    };
    column.head.replaceChildren(make("button", { type: "button", onclick }, column.title));
  }

  function sorted(list, column, sign) {
    const collator = new Intl.Collator("en", { numeric: true });
    const value = (row) => (column.numeric ? parseFloat(row.values[column.index]) : row.values[column.index]);
    const blank = (row) => value(row) === "" || Number.isNaN(value(row));
    const compare = column.numeric ? (a, b) => a - b : collator.compare;
    return [...list].sort((a, b) => blank(a) - blank(b) || sign * compare(value(a), value(b)));
  }

  function readAddress() {
    const query = new URLSearchParams(location.search);
    for (const control of tests.keys()) control.value = query.get(control.name) ?? "";
    sort = query.get("sort") ?? "";
    update();
  }

  function update() {
    const active = [...tests].filter(([control]) => control.value);
    const by = columns.find(({ name }) => name === sort.replace(/^-/, ""));
    const descending = sort.startsWith("-");
    shown = rows.filter((row) => active.every(([control, test]) => test(row, control.value)));
    if (by) shown = sorted(shown, by, descending ? -1 : 1);
    const body = table.tBodies[0];
    if (shown.length !== body.rows.length || shown.some((row, index) => row.element !== body.rows[index])) {
      body.replaceChildren(...shown.map((row) => row.element));
    }
    for (const { head } of columns) head.removeAttribute("aria-sort");
    by?.head.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const [matching, here, all] = [shown.length, rows.length, +table.dataset.total].map((n) => n.toLocaleString("en"));
    tally.value = here === all ? `${matching} of ${here} rows` : `${matching} of the ${here} rows here; ${all} in all`;
    nothing.hidden = shown.length > 0;

    const query = new URLSearchParams(active.map(([control]) => [control.name, control.value]));
    if (by) query.set("sort", sort);
    const address = new URL(location);
    address.search = query;
    history.replaceState(null, "", address);
    for (const link of document.querySelectorAll("[data-keep-filters] a")) link.search = query;
  }

  function exportCsv() {
    // A spreadsheet runs a cell that starts like a formula, and turns a commit such as 000e923 or 0012345 into a number.
    const isFormula = (text) => /^\s*[=+\-@]|^[\t\r]/.test(text);
    const wouldChange = (text) => /^[\d.]+(e\d+)?$/i.test(text) && String(Number(text)) !== text;
    const quote = (value, index) => {
      const text = value.replaceAll("\n", "; ");
      const guard = isFormula(text) || (!columns[index].numeric && wouldChange(text)) ? "'" : "";
      return `"${guard}${text.replaceAll('"', '""')}"`;
    };
    const titles = columns.map(({ head, title }) => head.dataset.csv ?? title);
    const lines = [titles, ...shown.map((row) => row.values)].map((values) => values.map(quote).join(",") + "\r\n");
    const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
    const today = new Date().toISOString().slice(0, 10);
    make("a", { href, download: `evalrun-${table.dataset.name}-${today}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  // Going back or forward changes the address, and a browser may also restore the controls by itself.
  addEventListener("popstate", readAddress);
  addEventListener("pageshow", readAddress);
  readAddress();
}

document.querySelectorAll("table[data-name]").forEach(addTableControls);
