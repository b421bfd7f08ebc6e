// Sorting and searching are extras: without scripts the table is complete and in order.
const table = document.getElementById("series-table");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.rows[0].cells];

headings.forEach((heading, column) => {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  button.addEventListener("click", () => {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((each) => each.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    rows.sort((first, second) => {
      const [a, b] = [first.cells[column], second.cells[column]];
      if (!("value" in a.dataset)) return direction * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
      // An unknown value goes last in either direction.
      return !a.dataset.value - !b.dataset.value || direction * (a.dataset.value - b.dataset.value);
    });
    table.tBodies[0].append(...rows);
  });
});

const search = document.getElementById("search");
const texts = new Map(rows.map((row) => [row, [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase()]));
search.hidden = false;
search.addEventListener("input", () => {
  const words = search.value.toLowerCase().split(/\s+/);
  rows.forEach((row) => (row.hidden = !words.every((word) => texts.get(row).includes(word))));
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("matches").textContent = shown < rows.length ? `${shown} of ${rows.length}` : "";
});
