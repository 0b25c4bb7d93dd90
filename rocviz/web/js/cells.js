export const CELLS = ["tp", "fn", "fp", "tn"];
export const isFlagged = (cell) => cell === "tp" || cell === "fp";
export const classOf = (cell) => (cell === "tp" || cell === "fn" ? "positive" : "negative");
export const NAMES = { tp: "true positive", fn: "false negative", fp: "false positive", tn: "true negative" };
export const sumOf = (counts, cells) => cells.reduce((total, cell) => total + counts[cell], 0);
