import { svg } from "./dom.js";

export const LINE_HEIGHT = 14;
const [plainRuler, boldRuler] = [400, 700].map((weight) =>
  Object.assign(document.createElement("canvas").getContext("2d"), { font: `${weight} 12px system-ui, sans-serif` }),
);

export function widthOf(text, bold) {
  const ruler = bold ? boldRuler : plainRuler;
  return Math.max(...text.split("\n").map((line) => ruler.measureText(line).width));
}

export function wrapped(text, width, bold) {
  const lines = [];
  for (const word of text.match(/\S{1,18}\s*/gu) ?? []) {
    if (lines.length && widthOf(lines.at(-1) + word.trim(), bold) <= width) lines.push(lines.pop() + word);
    else lines.push(word);
  }
  return lines.map((line) => line.trim()).join("\n");
}

export const heightOf = (text) => (text ? text.split("\n").length * LINE_HEIGHT : 0);

// Its middle is at height y.
export function label(text, x, y, anchor = "middle", look = "") {
  const lines = text.split("\n");
  const first = y + 4.2 - ((lines.length - 1) * LINE_HEIGHT) / 2;
  return lines.map((line, n) =>
    svg("text", { x, y: first + n * LINE_HEIGHT, "text-anchor": anchor, class: look }, line),
  );
}

// The two classes' headings, each to stand over its own end of a width. They wrap if they would meet.
export function headingRow(texts, width) {
  const haveRoom = texts.reduce((sum, text) => sum + widthOf(text, true), 12) <= width;
  const lines = haveRoom ? texts : texts.map((text) => wrapped(text, width / 2 - 6, true));
  const height = Math.max(0, ...lines.map((text) => heightOf(text) + 6));
  const sides = [
    [0, "start", "positive"],
    [width, "end", "negative"],
  ];
  const drawnFrom = (left) =>
    lines.map((text, n) => {
      const [x, anchor, colour] = sides[n];
      return label(text, left + x, height - 4 - heightOf(text) / 2, anchor, `tinted strong ${colour}`);
    });
  return { height, drawnFrom };
}
