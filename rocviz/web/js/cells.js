export const CELLS = ["tp", "fn", "fp", "tn"];
export const isFlagged = (cell) => cell === "tp" || cell === "fp";
export const classOf = (cell) => (cell === "tp" || cell === "fn" ? "positive" : "negative");
export const NAMES = { tp: "true positive", fn: "false negative", fp: "false positive", tn: "true negative" };
export const sumOf = (counts, cells) => cells.reduce((total, cell) => total + counts[cell], 0);

// How many cases each cell has, and where they are.
export function boxesByCell(boxes) {
  const found = {};
  for (const cell of CELLS) {
    const some = boxes.filter(
      (box) => box.actual === (classOf(cell) === "positive") && box.flagged === isFlagged(cell),
    );
    found[cell] = some.length;
    for (const side of "xy") found[`${cell}_${side}`] = some.map((box) => box[side]);
  }
  return found;
}
