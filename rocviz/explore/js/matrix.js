import { html } from "../../live/dom.js";
import { CELLS, classOf, isFlagged } from "./cells.js";
import { amount } from "./numbers.js";

export function matrix({ counts, title }) {
  const cells = CELLS.map((cell, index) =>
    html(
      "td",
      { class: `${classOf(cell)} ${isFlagged(cell) ? "flagged" : ""}` },
      html("small", {}, `${"abcd"[index]} = ${cell.toUpperCase()}`),
      html("b", { "data-cell": cell }, amount(counts[cell])),
    ),
  );
  const row = (name, from) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", class: `tinted ${name}` }, `Actual ${name}`),
      cells.slice(from, from + 2),
    );
  const heads = ["positive", "negative"].map((name) => html("th", { scope: "col" }, `Predicted ${name}`));
  return html(
    "table",
    { class: "matrix" },
    title && html("caption", {}, title),
    html("tr", {}, html("td"), heads),
    row("positive", 0),
    row("negative", 2),
  );
}
