import { CELLS, classOf } from "./cells.js";
import { html, svg } from "./dom.js";
import { plot } from "./plot.js";
import { cellsOf, worked, written } from "./terms.js";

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

function over(top, bottom) {
  const unseen = html("span", { class: "unseen" }, " over ");
  return html("span", { class: "over" }, html("span", {}, top), unseen, html("span", {}, bottom));
}

const equals = (...parts) => html("span", { class: "equals" }, "=", parts);

export function formulas({ metrics, counts }) {
  const rows = metrics.map((metric) => {
    const sides = metric.formula.parts;
    const { top, bottom, result } = worked(metric.formula, counts);
    const cells = sides.map(cellsOf);
    const pictured = cells.every((side) => side.length && new Set(side).size === side.length);
    const words = sides.map((side, n) => (pictured && cells[n].length === 4 ? "all" : written(side)));
    const value = html("b", { "data-metric": metric.title }, result);
    return html(
      "div",
      {},
      html("span", { class: "name" }, metric.title),
      html("span", { class: "equals written" }, pictured && over(...cells.map(icon)), over(...words)),
      result === "undefined"
        ? html("span", { class: "reason" }, value, `: ${metric.undefined_because}`)
        : html("span", { class: "equals" }, equals(over(top, bottom)), equals(value)),
    );
  });
  return html("div", { class: "formulas" }, rows);
}

export function fraction({ title, question, picture, steps, result }, width) {
  const room = Math.min(picture.size[0], width);
  const drawing = html("div", { style: `flex: 0 0 ${room / 14}em` }, plot(picture, room));
  const sum = [...steps.map((step) => equals(over(...step))), equals(html("b", {}, result))];
  return html(
    "div",
    {},
    html("p", {}, html("b", {}, title), " ", question),
    html("div", { class: "equation" }, drawing, html("div", {}, sum)),
  );
}

export function figures({ items }) {
  const figure = ([name, value]) => html("div", {}, html("span", {}, name), html("b", { "data-figure": name }, value));
  return html("div", { class: items.length === 4 ? "figures four" : "figures" }, items.map(figure));
}
