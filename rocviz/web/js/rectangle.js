import { svg } from "./dom.js";
import { CELLS, classOf, sumOf } from "./cells.js";
import { headingRow, label } from "./text.js";
import { hatching } from "./marks.js";
import { amount } from "./numbers.js";

const ASPECT = 1.6;
const ACROSS = Array.from({ length: 121 }, (_, i) => -Math.cos((i * Math.PI) / 120));

function interpolate(at, from, to) {
  const next = Math.max(
    1,
    from.findIndex((value, i) => value >= at || i === from.length - 1),
  );
  return to[next - 1] + ((to[next] - to[next - 1]) * (at - from[next - 1])) / (from[next] - from[next - 1]);
}

function whereReached(area, swept, y) {
  const i = Math.max(0, swept.findIndex((value) => value >= area) - 1);
  const [rest, slope] = [area - swept[i], (y[i + 1] - y[i]) / (ACROSS[i + 1] - ACROSS[i])];
  return ACROSS[i] + (rest && rest / (y[i] + Math.sqrt(Math.max(y[i] ** 2 + slope * rest, 0))));
}

// The outline's upper edge. Four free counts are too many to tabulate, so this repeats charts/outline.py.
function upperEdge(divide, area, precision) {
  const diameter = Math.min(Math.sqrt((4 * area * ASPECT) / Math.PI), 0.94);
  for (let strain = 0; ; strain += 1) {
    const squareness = Math.max(strain / 40 - 1, 0);
    const height = diameter + (0.94 - diameter) * Math.min(strain / 40, 1) + 0.06 * squareness;
    const power = 2 / (1 - squareness);
    const y = ACROSS.map((x) => ((squareness < 1 ? (1 - Math.abs(x) ** power) ** (1 / power) : 1) * height) / 2);
    const swept = [0];
    for (let i = 1; i < y.length; i += 1) swept.push(swept[i - 1] + (ACROSS[i] - ACROSS[i - 1]) * (y[i] + y[i - 1]));
    const split = whereReached(precision * swept.at(-1), swept, y);
    const x = ACROSS.map((at) => divide + ((at - split) * area) / swept.at(-1));
    const gap = 0.04 * (1 - squareness);
    if (squareness === 1 || (x[0] >= gap * divide && x.at(-1) <= 1 - gap * (1 - divide)))
      return x.map((at, i) => [at, y[i]]);
  }
}

function closed(edge, wide, tall) {
  const points = [...edge, ...edge.map(([x, y]) => [x, -y]).reverse()];
  return points.map(([x, y]) => `${(x * wide).toFixed(2)},${((0.5 - y) * tall).toFixed(2)}`).join(" ");
}

// The whole data set, with every region's area true to its count.
export function rectangle({ counts, headings }, width) {
  const wide = width - 4;
  const tall = wide / ASPECT;
  const total = sumOf(counts, CELLS);
  const flagged = counts.tp + counts.fp;
  const divide = total ? (counts.tp + counts.fn) / total : 0.5;
  const parts = [
    svg("rect", { width: divide * wide, height: tall, class: "region positive" }),
    svg("rect", { x: divide * wide, width: (1 - divide) * wide, height: tall, class: "region negative" }),
  ];
  if (flagged) {
    const edge = upperEdge(divide, flagged / total, counts.tp / flagged);
    const crossing = [
      divide,
      interpolate(
        divide,
        edge.map(([x]) => x),
        edge.map(([, y]) => y),
      ),
    ];
    const half = (cell, points) =>
      svg("polygon", {
        points: closed(points, wide, tall),
        class: `region flagged ${classOf(cell)}`,
        "data-region": cell,
      });
    parts.push(
      half("tp", [...edge.filter(([x]) => x < divide), crossing]),
      half("fp", [crossing, ...edge.filter(([x]) => x > divide)]),
      hatching(`M${closed(edge, wide, tall)}z`),
      svg("polygon", { points: closed(edge, wide, tall), class: "cut" }),
    );
  }
  const keys = ["fn", "tp", "fp", "tn"].map((cell, slot) => [
    svg("rect", {
      x: (slot * wide) / 4,
      y: tall + 9,
      width: 12,
      height: 12,
      class: `region key ${classOf(cell)} ${cell.endsWith("p") ? "flagged" : ""}`,
    }),
    label(
      `${cell.toUpperCase()} ${counts[cell] < (wide > 250 ? 1000 : 100) ? counts[cell] : ""}`,
      16 + (slot * wide) / 4,
      tall + 15,
      "start",
      `tinted strong ${classOf(cell)}`,
    ),
  ]);
  const sizes = [counts.tp + counts.fn, counts.fp + counts.tn];
  const texts = headings.map((name, n) => `${name}: ${amount(sizes[n])}`);
  const heading = headingRow(texts, wide);
  return svg(
    "svg",
    {
      viewBox: `0 0 ${wide + 4} ${heading.height + tall + 28}`,
      role: "img",
      "aria-label": "All the cases as a rectangle, with an outline around those flagged",
    },
    heading.drawnFrom(2),
    svg(
      "svg",
      { x: 2, y: heading.height + 2, width: wide, height: tall, viewBox: `0 0 ${wide} ${tall}`, overflow: "visible" },
      parts,
      keys,
    ),
  );
}
