import { svg } from "../../live/dom.js";
import { CELLS, classOf, hatching, isFlagged, label } from "./cells.js";
import { amount } from "./numbers.js";

export const CASES_INSET = 14;
const LINE = 68;
const REACH = 64;

// Positives above a line and negatives below it, as boxes or as bars, cut by the threshold.
export function cases(panel, width) {
  const span = width - 2 * CASES_INSET;
  const x = (position) => CASES_INSET + position * span;
  const cut = x(panel.cut ?? 0);
  const bottom = LINE + REACH;
  const sides = ["positive", "negative"].map((name, side) => {
    const up = side ? -1 : 1;
    const unflagged = panel.counts?.[side ? "tn" : "fn"];
    const shapes = panel.boxes ? boxes(panel.boxes[side], x, up, unflagged, span) : bars(panel.bars[side], x, up, cut);
    return svg("g", { class: name }, shapes);
  });
  const corners = (panel.counts ? CELLS : ["fn", "tn"]).map((cell) => {
    const [right, above] = [isFlagged(cell), classOf(cell) === "positive"];
    const text = panel.counts ? `${cell.toUpperCase()} ${amount(panel.counts[cell])}` : `Actual ${classOf(cell)}s`;
    return label(
      text,
      x(+right) + (right ? -5 : 5),
      above ? 19 : bottom - 6,
      right ? "end" : "start",
      `tinted strong ${classOf(cell)}`,
    );
  });
  const { ticks, title } = panel.axis;
  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${bottom + 35}`,
      role: "img",
      "aria-label": "Positives above the score axis and negatives below it",
    },
    panel.counts && hatching(cut, LINE - REACH, x(1) - cut, 2 * REACH),
    svg("path", {
      d: `M${x(0)} ${LINE}H${x(1)}M${x(0)} ${bottom}H${x(1)}${ticks.map(([at]) => `M${x(at)} ${bottom}v4`).join("")}`,
      class: "rule",
    }),
    panel.counts && svg("path", { d: cutLine(panel, cut, x, bottom), class: "cut" }),
    sides,
    corners,
    ticks.map(([at, text]) => label(text, x(at), bottom + 16, "middle", "small")),
    label(title, width / 2, bottom + 31),
  );
}

// The line breaks where it would strike out a box's score.
function cutLine(panel, cut, x, bottom) {
  const [above, below] = [0, 1].map((side) =>
    panel.boxes?.[side].some((box) => box.text && Math.abs(x(box.at) - cut) < 14),
  );
  return `M${cut} 0${above ? `V${LINE - 42}m0 16` : ""}${below ? `V${LINE + 26}m0 16` : ""}V${bottom}`;
}

function boxes(items, x, up, unflagged, span) {
  const stacked = items.some((item) => item.level > 0);
  const size = stacked ? Math.min(13, 0.044 * span) : Math.min(22, 0.07 * span);
  return items.map((item, rank) => {
    const [cx, cy] = [x(item.at), LINE - up * (size / 2 + 4 + item.level * (size + 1))];
    return svg(
      "g",
      { class: rank < unflagged ? "box" : "box flagged" },
      svg("rect", { x: cx - size / 2, y: cy - size / 2, width: size, height: size, rx: 2 }),
      label(up > 0 ? "+" : "−", cx, cy + 4.5, "middle", "sign"),
      item.text && label(item.text, cx, cy - up * (size / 2 + 8) + 4, "middle", "small"),
    );
  });
}

function bars(heights, x, up, cut) {
  const outline = (from) => {
    const tops = heights.map(
      (height, bin) => `V${LINE - up * height * (REACH - 20)}H${Math.max(from, x((bin + 1) / heights.length))}`,
    );
    return `M${from} ${LINE}${tops.join("")}V${LINE}z`;
  };
  return [svg("path", { d: outline(x(0)), class: "bars" }), svg("path", { d: outline(cut), class: "bars flagged" })];
}
