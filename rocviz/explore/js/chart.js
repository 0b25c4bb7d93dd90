import { html, svg } from "../../live/dom.js";
import { label } from "./cells.js";

const PLOT = { left: 52, top: 8, width: 200, height: 184, margin: 6 };
const across = (position) => (position * PLOT.width).toFixed(1);
const down = (position) => ((1 - position) * PLOT.height).toFixed(1);

// Every coordinate arrives as a position from 0 to 1; Python has applied the axes.
function trace({ x, y, steps, count = x.length }) {
  let path = `M${across(x[0])} ${down(y[0])}`;
  for (let i = 1; i < count; i += 1)
    path += steps ? `V${down(y[i])}H${across(x[i])}` : `L${across(x[i])} ${down(y[i])}`;
  return path;
}

const MARKS = {
  line: (mark) => svg("path", { d: trace(mark) }),
  area: (mark) => svg("path", { d: `${trace(mark)}V${down(0)}H${across(mark.x[0])}z` }),
  lines: (mark) =>
    mark.x.map((x, index) => svg("path", { d: trace({ ...mark, x }), class: index === mark.pick ? "picked" : "" })),
  dots: ({ x, y, pick }) => x.map((at, i) => svg("circle", { cx: across(at), cy: down(y[i]), r: i === pick ? 5 : 3 })),
  point: ({ x, y }) => x !== null && y !== null && svg("circle", { cx: across(x), cy: down(y), r: 5 }),
  spans: ({ x, low, high }) =>
    svg("path", { d: x.map((at, i) => `M${across(at)} ${down(low[i])}V${down(high[i])}`).join("") }),
  ray: ({ x, y, slope }) => {
    const run = 30 / Math.hypot(1, slope);
    return svg("path", { d: trace({ x: [x - run, x + run], y: [y - slope * run, y + slope * run] }) });
  },
};

export function chart({ x, y, marks }) {
  const { left, top, width, height, margin } = PLOT;
  const grid =
    x.ticks.map(([at]) => `M${across(at)} 0V${height}`).join("") +
    y.ticks.map(([at]) => `M0 ${down(at)}H${width}`).join("");
  const [clipWidth, clipHeight] = [width + 2 * margin, height + 2 * margin];
  const picture = svg(
    "svg",
    {
      viewBox: `${-left} ${-top} ${left + width + 16} ${top + height + 40}`,
      role: "img",
      "aria-label": `${y.title} against ${x.title}`,
    },
    svg("path", { d: grid, class: "grid" }),
    svg("path", { d: `M0 0V${height}H${width}`, class: "rule" }),
    svg(
      "svg",
      {
        x: -margin,
        y: -margin,
        width: clipWidth,
        height: clipHeight,
        viewBox: `${-margin} ${-margin} ${clipWidth} ${clipHeight}`,
      },
      marks.map((mark) => svg("g", { class: `${mark.kind} ${mark.look}` }, MARKS[mark.kind](mark))),
    ),
    x.ticks.map(([at, text]) => label(text, across(at), height + 17, "middle", "small")),
    y.ticks.map(([at, text]) => label(text, -7, +down(at) + 4, "end", "small")),
    label(x.title, width / 2, height + 34),
    svg("g", { transform: "rotate(-90)" }, label(y.title, -height / 2, 11 - left)),
  );
  const key = (mark) => html("span", {}, html("i", { class: `swatch ${mark.kind} ${mark.look}` }), mark.label);
  return html(
    "div",
    { class: "chart" },
    picture,
    html("div", { class: "legend" }, marks.filter((mark) => mark.label).map(key)),
  );
}
