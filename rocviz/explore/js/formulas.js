import { html, svg } from "../../live/dom.js";
import { CELLS, classOf, sumOf } from "./cells.js";
import { amount, share } from "./numbers.js";

const REGIONS = {
  tp: "M12 2a5 5 0 0 0 0 10z",
  fn: "M1 0h11v2a5 5 0 0 0 0 10v2H1z",
  fp: "M12 2a5 5 0 0 1 0 10z",
  tn: "M23 0H12v2a5 5 0 0 1 0 10v2h11z",
};

// The rectangle and its circle in miniature, with the cells of one side of a fraction shaded.
function icon(cells) {
  const regions = CELLS.map((cell) =>
    svg("path", { d: REGIONS[cell], class: cells.includes(cell) ? `on ${classOf(cell)}` : "" }),
  );
  return svg("svg", { viewBox: "0 -1 24 16", class: "icon", "aria-hidden": "true" }, regions);
}

function fraction(top, bottom) {
  return html(
    "span",
    { class: "fraction" },
    html("span", {}, top),
    html("span", { class: "unseen" }, " over "),
    html("span", {}, bottom),
  );
}

function worked(metric, counts) {
  if (metric.name !== "kappa") {
    const [top, bottom] = [sumOf(counts, metric.top), sumOf(counts, metric.bottom)];
    return { value: top / bottom, numbers: [amount(top), amount(bottom)] };
  }
  const { tp, fn, fp, tn } = counts;
  const total = sumOf(counts, CELLS);
  const chance = (tp + fn) * (tp + fp) + (tn + fp) * (tn + fn);
  const [accuracyText, chanceText] = [share((tp + tn) / total), share(chance / total ** 2)];
  const numbers = total ? [`${accuracyText} − ${chanceText}`, `1 − ${chanceText}`] : ["0", "0"];
  return { value: (total * (tp + tn) - chance) / (total ** 2 - chance), numbers };
}

// Python says which cells each metric puts over which; this adds them up and lays them out.
export function formulas({ metrics, counts }) {
  const rows = metrics.map((metric) => {
    const { value, numbers } = worked(metric, counts);
    const result = html("b", { "data-metric": metric.name }, share(value));
    const pictured = metric.top && new Set(metric.top).size === metric.top.length;
    return [
      html("span", { class: "name" }, metric.title),
      pictured && fraction(icon(metric.top), icon(metric.bottom)),
      html("span", { class: pictured ? "written" : "written wide" }, fraction(...metric.written)),
      Number.isNaN(value)
        ? html("span", { class: "reason" }, result, `: ${metric.reason}`)
        : [
            html("span", { class: "numbers" }, "=", fraction(...numbers)),
            html("span", { class: "result" }, "= ", result),
          ],
    ];
  });
  return html("div", { class: "formulas" }, rows);
}

export function figures({ items }) {
  const figure = ([name, value]) => html("div", {}, html("span", {}, name), html("b", { "data-figure": name }, value));
  return html("div", { class: "figures" }, items.map(figure));
}
