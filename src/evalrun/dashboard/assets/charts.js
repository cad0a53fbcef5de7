// Shows a chart's values below it, for a finger and for the arrow keys. A mouse has the tooltips.
for (const area of document.querySelectorAll(".plot-area")) {
  const columns = [...area.querySelectorAll("rect")];
  const readout = make("output", { className: "readout" });
  let chosen = -1;
  let pointer = "mouse";
  area.after(readout);
  area.tabIndex = 0;
  area.setAttribute("role", "group");
  area.setAttribute("aria-label", "Chart. The arrow keys read its values.");

  const choose = (place) => {
    columns[chosen]?.classList.remove("chosen");
    chosen = Math.max(0, Math.min(columns.length - 1, place));
    columns[chosen].classList.add("chosen");
    readout.replaceChildren(columns[chosen].textContent.replaceAll("\n", " · "));
    const href = columns[chosen].closest("a")?.getAttribute("href");
    if (href) readout.append(" ", make("a", { href }, "Open the run"));
  };

  area.onfocus = () => chosen < 0 && area.matches(":focus-visible") && choose(columns.length - 1);
  area.onpointerdown = (event) => (pointer = event.pointerType);
  area.onclick = (event) => {
    if (!columns.includes(event.target)) return;
    if (pointer !== "mouse") event.preventDefault(); // a tap reads the value, and the readout has the link
    choose(columns.indexOf(event.target));
  };
  area.onkeydown = (event) => {
    const place = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: Infinity }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    choose(place);
  };
}
