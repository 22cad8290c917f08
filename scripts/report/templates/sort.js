// A click on a heading sorts by its column. Cells without a figure stay last either way.
const collator = new Intl.Collator(undefined, { numeric: true });
for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const numeric = heading.classList.contains("number");
    const keyed = Array.from(body.rows, (row) => {
      const cell = row.cells[heading.cellIndex];
      return { row, text: cell.textContent, value: Number(cell.dataset.value) };
    });
    keyed.sort((a, b) => numeric
      ? isNaN(a.value) - isNaN(b.value) || sign * (a.value - b.value) || 0
      : sign * collator.compare(a.text, b.text));
    body.replaceChildren(...keyed.map((each) => each.row));
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  });
}
