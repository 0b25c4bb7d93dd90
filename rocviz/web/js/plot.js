// A plot is laid out afresh for its width, so its lettering never shrinks.
import { html, svg } from "./dom.js";
import { headingRow, heightOf, label, LINE_HEIGHT, widthOf, wrapped } from "./text.js";
import { GRAIN } from "./lookup.js";
import { drawn, pointsOf, swatch } from "./marks.js";
import { showTips } from "./pointer.js";

// A nested <svg> with these attributes cuts off what lies outside them, and moves nothing.
const windowOf = (x, y, width, height) => ({ x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });

const turned = (text) => svg("g", { transform: "rotate(-90)" }, text);

// The extra height that names need if they must stand upright, or 0 if they fit side by side.
function heightForTurning(ticks, across) {
  const widest = Math.max(0, ...ticks.map(([, text]) => widthOf(text)));
  return widest + 5 > across / ticks.length ? Math.max(widest - 10, 1) : 0;
}

function layOut({ x, y, size, aspect, headings }, room, tallest = Infinity) {
  const names = y.ticks.map(([, text]) => wrapped(text, 0.3 * room));
  const hasAxes = x.ticks.length || y.ticks.length;
  const natural = Math.min(size[1], tallest - (headings.length ? 20 : 0));
  const yTitle = wrapped(y.title, Math.min(natural, aspect ? room : natural) - 50);
  const overhang = x.categories ? 0 : widthOf(x.ticks.at(-1)?.[1] ?? "") / 2;
  const edge = hasAxes ? Math.max(12, overhang) : 2;
  const left = Math.max(edge, heightOf(yTitle) + Math.max(0, ...names.map((name) => widthOf(name) + 12)));
  const xTitle = wrapped(x.title, room - 10);
  const [above, bottom] = hasAxes ? [9, 26 + heightOf(xTitle)] : [2, 2];
  const tallestName = Math.max(0, ...names.map(heightOf));
  let across = room - left - edge;
  let down = Math.max(natural - above - bottom, y.categories ? names.length * (tallestName + 4) : 0);
  if (aspect) [across, down] = [Math.min(across, down * aspect), Math.min(across / aspect, down)];
  const turnedBy = x.categories ? heightForTurning(x.ticks, across) : 0;
  const heading = headingRow(headings, across);
  const top = above + heading.height;
  const start = left + (room - left - edge - across) / 2;
  const fine = (pixels) => Math.round(10 * pixels) / 10;
  const frame = {
    x: (place) => fine(start + (place / GRAIN) * across),
    y: (place) => fine(top + (1 - place / GRAIN) * down),
    width: room,
    height: Math.ceil(top + down + turnedBy + bottom),
    window: windowOf(start - 3, top - 3, across + 6, down + 6),
  };
  return { ...frame, zero: frame.y(y.zero), names, xTitle, yTitle, heading, turnedBy, titleAt: start - left };
}

// Every so many ticks, or failing that whichever fit.
function labelled(ticks, fits) {
  const apart = (some) => some.every((tick, n) => !n || fits(some[n - 1], tick));
  for (const stride of [1, 2]) {
    const some = ticks.filter((_, n) => n % stride === 0);
    if (apart(some)) return some;
  }
  return ticks.reduce((some, tick) => (apart([...some, tick]) ? [...some, tick] : some), []);
}

function axes({ x, y, grid }, frame) {
  const left = frame.x(0);
  const right = frame.x(GRAIN);
  const top = frame.y(GRAIN);
  const bottom = frame.y(0);
  const lines = [
    ...x.ticks.map(([at]) => `M${frame.x(at)} ${top}V${bottom}`),
    ...y.ticks.map(([at]) => `M${left} ${frame.y(at)}H${right}`),
  ];
  const rules = [
    x.ticks.length ? `M${left} ${bottom}H${right}` : "",
    y.ticks.length ? `M${left} ${top}V${bottom}` : "",
  ];
  const needed = (one, next) => (frame.turnedBy ? LINE_HEIGHT - 1 : (widthOf(one) + widthOf(next)) / 2 + 5);
  const across = labelled(x.ticks, (one, next) => frame.x(next[0]) - frame.x(one[0]) > needed(one[1], next[1]));
  const named = y.ticks.map(([at], n) => [at, frame.names[n]]);
  const up = labelled(named, (one, next) => Math.abs(frame.y(next[0]) - frame.y(one[0])) >= LINE_HEIGHT);
  const half = widthOf(frame.xTitle) / 2;
  const middle = Math.min((left + right) / 2, frame.width - half);
  return [
    svg("rect", { x: left, y: top, width: right - left, height: bottom - top, class: "frame" }),
    grid && svg("path", { d: lines.join(""), class: "grid" }),
    svg("path", { d: [...rules, ...across.map(([at]) => `M${frame.x(at)} ${bottom}v4`)].join(""), class: "rule" }),
    across.map(([at, text]) =>
      frame.turnedBy ? turned(label(text, -bottom - 7, frame.x(at), "end")) : label(text, frame.x(at), bottom + 15),
    ),
    up.map(([at, text]) => label(text, left - 7, frame.y(at), "end")),
    label(frame.xTitle, middle, bottom + frame.turnedBy + 24 + heightOf(frame.xTitle) / 2),
    turned(label(frame.yTitle, -(top + bottom) / 2, frame.titleAt + heightOf(frame.yTitle) / 2)),
  ];
}

export function plot(panel, width, tallest) {
  const frame = layOut(panel, width, tallest);
  const titles = [panel.y.title, panel.x.title].filter(Boolean).join(" against ");
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${frame.width} ${frame.height}`, role: "img", "aria-label": titles || "A diagram of the counts" },
    axes(panel, frame),
    frame.heading.drawnFrom(frame.x(0)),
    panel.marks.map((mark) => drawn(mark, frame)),
  );
  const tips = panel.marks
    .filter((mark) => mark.kind === "Tips")
    .flatMap((mark) =>
      pointsOf(mark, frame).map((point, n) => point && { x: point[0], y: point[1], text: mark.texts[n] }),
    )
    .filter(Boolean);
  const keys = panel.marks.filter((mark) => mark.label).map((mark) => html("span", {}, swatch(mark), mark.label));
  const element = html(
    "div",
    { class: "plot" },
    picture,
    tips.length > 0 && showTips(picture, tips),
    keys.length > 0 && html("div", { class: "legend" }, keys),
  );
  return Object.assign(element, { frame });
}
