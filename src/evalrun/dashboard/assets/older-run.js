// Draws a run that has no page of its own, from what older_runs.py packed.
async function showOlderRun(holder) {
  const bytes = Uint8Array.from(atob(holder.dataset.packed), (character) => character.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { lists, runs } = await new Response(unpacked).json();
  const id = location.hash.slice(1);
  if (!Object.hasOwn(runs, id)) return;
  const run = runs[id];

  const results = run.groups.flatMap(([list, passed, exceptions]) => {
    const { agent, model, cases } = lists[list];
    const plain = { agent, model, status: "pass", failed: 0, errors: 0, graded: 0, causes: [] };
    const found = cases.map((each, place) => ({ ...each, ...plain, passed: passed[place] }));
    for (const [place, status, failed, errors, graded, causes] of exceptions) {
      Object.assign(found[place], { status, failed, errors, graded, causes });
    }
    return found;
  });
  const order = ["fail", "error", "pass", "skip"];
  results.sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));

  const span = (className, text) => make("span", { className }, text);
  const pill = (status) => span(`pill ${status}`, status);
  const cause = ([, type, severity]) => [span(`cause ${severity}`, severity === "warning" ? `${type} (warning)` : type), " "];
  const grader = (result) => (result.graded ? [span("tag graded", `graded by ${run.grader || "a model"}`)] : []);
  const columns = [
    { title: "Case", cell: (r) => [r.url ? make("a", { href: `../${r.url}` }, r.id) : r.id] },
    { title: "Name", hidden: true, cell: (r) => [r.name] },
    { title: "Status", data: { filter: "status" }, cell: (r) => [pill(r.status)] },
    { title: "Agent", data: { filter: "agent" }, cell: (r) => [r.agent] },
    { title: "Model", data: { filter: "model" }, cell: (r) => [r.model] },
    { title: "Passed", data: { number: "" }, cell: (r) => [r.passed] },
    { title: "Failed", data: { number: "" }, cell: (r) => [r.failed] },
    { title: "Errors", data: { number: "" }, cell: (r) => [r.errors] },
    { title: "Violations", cell: (r) => [...r.causes.flatMap(cause), ...grader(r)] },
    { title: "Rules", hidden: true, cell: (r) => [r.causes.map(([rule]) => rule).join(" ")] },
  ];
  const heads = columns.map(({ title, hidden = false, data }) => {
    const head = make("th", { hidden }, title);
    Object.assign(head.dataset, data);
    return head;
  });
  const row = (result) => make("tr", {}, ...columns.map(({ hidden = false, cell }) => make("td", { hidden }, ...cell(result))));
  const table = make("table", { className: "data run" }, make("thead", {}, make("tr", {}, ...heads)), make("tbody", {}, ...results.map(row)));
  Object.assign(table.dataset, { name: "run", total: results.length });

  const counts = order.map((status) => [results.filter((result) => result.status === status).length, status]);
  const about = [...counts.filter(([number]) => number).map((count) => count.join(" ")), run.commit, run.branch];
  holder.replaceChildren(
    make("h1", {}, `Run of ${run.time} UTC `, pill(run.status)),
    make("p", { className: "lead" }, about.filter(Boolean).join(" · "), ...run.tags.flatMap((tag) => [" ", span("tag", tag)])),
    make("div", { className: "scroll", tabIndex: 0 }, table),
    make("p", { className: "quiet" }, "For its scores, times and costs: ", make("code", {}, `evalrun results show ${id}`)),
  );
  document.title = document.title.replace(/^[^·]*/, `Run ${run.time} `);
  addTableControls(table);
}

if (document.getElementById("older-run")) {
  showOlderRun(document.getElementById("older-run"));
  addEventListener("hashchange", () => location.reload());
}
