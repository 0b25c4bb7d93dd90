// What can be dragged on a plot. The grips lie over the picture, so they keep the focus and the finger as it is redrawn.
import { stepper } from "./controls.js";
import { html } from "./dom.js";
import { GRAIN, placeOf } from "./lookup.js";

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const LEAPS = { PageUp: [0, 10], PageDown: [0, -10], Home: [-1e6, 0], End: [1e6, 0] };

// Each grip has `at`, `moveTo` and `nudge`, in the units of the plot's axes. The last two give the readings to change.
export function gripLayer(grips, { x, y }, figure) {
  let frame;
  let chosen = grips[0];
  const layer = html("div", { class: "grips" });
  const between = (share, [low, high]) => low + share * (high - low);
  function pointOf({ clientX, clientY }) {
    const box = layer.getBoundingClientRect();
    const [across, down] = [clientX - box.left, clientY - box.top].map((pixels) => (pixels * frame.width) / box.width);
    return [
      between((across - frame.x(0)) / (frame.x(GRAIN) - frame.x(0)), x.range),
      between((down - frame.y(0)) / (frame.y(GRAIN) - frame.y(0)), y.range),
    ];
  }

  const elements = grips.map((grip) => {
    const element = html("div", { class: `grip ${grip.look}`, tabindex: 0, ...grip.attributes });
    let offset;
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      chosen = grip;
      show(frame, figure.readings());
      offset = pointOf(event).map((value, n) => grip.at(figure.readings())[n] - value);
    };
    element.onpointermove = (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      const point = pointOf(event).map((value, n) => value + offset[n]);
      figure.move(grip.moveTo(point, figure.readings()));
    };
    element.onkeydown = (event) => {
      const way = WAYS[event.key] ?? (grip.attributes.role === "slider" && LEAPS[event.key]);
      if (!way) return;
      event.preventDefault();
      event.stopPropagation();
      figure.move(grip.nudge(way, figure.readings()));
    };
    element.onclick = () => figure.element.querySelector(`[data-name=${grip.slider}]`)?.focus({ preventScroll: true });
    element.onlostpointercapture = element.onkeyup = figure.save;
    return element;
  });
  layer.append(...elements);

  // Grips with names share one pair of step buttons, for the grip that was last touched.
  const [title, readout] = [html("span"), html("b")];
  function nudge(way) {
    figure.move(chosen.nudge([0, way * Math.sign(x.range[1] - x.range[0])], figure.readings()));
    figure.save();
  }
  const buttons = chosen.name && html("div", { class: "of-grip" }, title, stepper("its score", readout, nudge));

  function show(drawnIn, readings) {
    frame = drawnIn;
    layer.style.aspectRatio = frame.width / frame.height;
    grips.forEach((grip, n) => {
      const { style } = elements[n];
      const [across, up, radius] = grip.at(readings);
      const left = (value) => (100 * frame.x(placeOf(value, x.range))) / frame.width;
      style.left = `${left(across)}%`;
      style.top = `${(100 * frame.y(placeOf(up, y.range))) / frame.height}%`;
      if (radius !== undefined) style.width = `${2 * (left(across + radius) - left(across))}%`;
      for (const [name, value] of Object.entries(grip.says?.(readings) ?? {})) elements[n].setAttribute(name, value);
      elements[n].classList.toggle("chosen", grip === chosen);
    });
    if (buttons) [title.textContent, readout.textContent] = [chosen.name, chosen.says(readings)["aria-valuetext"]];
  }
  return { layer, buttons, show };
}
