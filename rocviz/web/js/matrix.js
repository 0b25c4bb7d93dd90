import { html } from "./dom.js";
import { CELLS, classOf, isFlagged, NAMES } from "./cells.js";
import { amount } from "./numbers.js";

export function matrix({ counts, title, classes, size }) {
  const isLarge = size[0] > 300;
  const cells = CELLS.map((cell, index) =>
    html(
      "td",
      { class: `${classOf(cell)} ${isFlagged(cell) ? "flagged" : ""}` },
      html("small", {}, `${"abcd"[index]} = ${cell.toUpperCase()}`),
      html("b", { "data-cell": cell }, amount(counts[cell])),
      isLarge && html("small", {}, NAMES[cell]),
    ),
  );
  const row = (side, look) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", class: `tinted ${look}` }, `Actual\n${classes[side]}`),
      cells.slice(2 * side, 2 * side + 2),
    );
  const heads = classes.map((name) => html("th", { scope: "col" }, `Predicted\n${name}`));
  return html(
    "table",
    { class: isLarge ? "matrix large" : "matrix" },
    title && html("caption", {}, title),
    html("tr", {}, html("td"), heads),
    row(0, "positive"),
    row(1, "negative"),
  );
}
