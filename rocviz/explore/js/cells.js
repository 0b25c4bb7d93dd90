import { svg } from "../../live/dom.js";

export const CELLS = ["tp", "fn", "fp", "tn"];
export const isFlagged = (cell) => cell === "tp" || cell === "fp";
export const classOf = (cell) => (cell === "tp" || cell === "fn" ? "positive" : "negative");
export const sumOf = (counts, cells) => cells.reduce((total, cell) => total + counts[cell], 0);

// Diagonal strokes across a box. A <pattern> would need an id that is unique on the page.
export function hatching(left, top, width, height) {
  let path = "";
  for (let x = Math.floor((left - height) / 9) * 9; x < left + width; x += 9)
    path += `M${x - left} ${height}l${height} ${-height}`;
  return svg("svg", { x: left, y: top, width, height }, svg("path", { d: path, class: "hatch" }));
}

export function label(text, x, y, anchor = "middle", look = "") {
  return svg("text", { x, y, "text-anchor": anchor, class: look }, text);
}
