import { html } from "./dom.js";
import { CELLS, classOf, isFlagged, NAMES } from "./cells.js";
import { amount } from "./numbers.js";

export function matrix({ counts, title, classes, size, cells }) {
  const [isLarge, isOurs] = [size[0] > 300, cells.join() === CELLS.join()];
  const boxes = cells.map((cell, index) =>
    html(
      "td",
      { class: `${classOf(cell)} ${isFlagged(cell) ? "flagged" : ""}` },
      html("small", {}, isOurs && `${"abcd"[index]} = `, cell.toUpperCase()),
      html("b", { "data-cell": cell }, amount(counts[cell])),
      isLarge && html("small", {}, NAMES[cell]),
    ),
  );
  const nameOf = (cell) => classes[cell === "tp" ? 0 : 1];
  const actual = (cell, scope) => html("th", { scope, class: `tinted ${classOf(cell)}` }, `Actual\n${nameOf(cell)}`);
  const predicted = (cell, scope) => html("th", { scope }, `Predicted\n${nameOf(cell)}`);
  const [ofRow, ofColumn] = classOf(cells[0]) === classOf(cells[1]) ? [actual, predicted] : [predicted, actual];
  const digits = Math.max(...cells.map((cell) => amount(counts[cell]).length));
  return html(
    "table",
    { class: isLarge ? "matrix large" : "matrix", style: `--digits: ${digits}` },
    title && html("caption", {}, title),
    html("tr", {}, html("td"), ofColumn(cells[0], "col"), ofColumn(cells[3], "col")),
    html("tr", {}, ofRow(cells[0], "row"), boxes.slice(0, 2)),
    html("tr", {}, ofRow(cells[3], "row"), boxes.slice(2)),
  );
}
