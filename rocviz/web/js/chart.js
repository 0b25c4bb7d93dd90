import { control } from "./controls.js";
import { html, widgetRoot } from "./dom.js";
import { figures, formulas, fraction } from "./formulas.js";
import { matrix } from "./matrix.js";
import { keepInNotebook, restartNote } from "./notebook.js";
import { amount } from "./numbers.js";
import { plot } from "./plot.js";
import { makeDraggable } from "./pointing.js";
import { outline } from "./rectangle.js";

const PANELS = {
  Plot: plot,
  Matrix: matrix,
  Outline: outline,
  Formulas: formulas,
  Fraction: fraction,
  Figures: figures,
};
const EM = 14; // Sizes are in fourteenths of the font size, so a slide enlarges everything with one rule.

// Replace each {by, values} with its entry for the controls' present steps.
function lookUp(node, steps) {
  if (node === null || typeof node !== "object" || (typeof node[0] === "number" && node.length > 8)) return node;
  if (Array.isArray(node)) return node.map((item) => lookUp(item, steps));
  if (!node.by) return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, lookUp(value, steps)]));
  return lookUp(
    node.by.reduce((values, name) => (values ? values[steps[name]] : steps[name]), node.values),
    steps,
  );
}

function slotFor(panel, isAlone) {
  const { kind, size, drags } = panel.by ? panel.values[0] : panel;
  const width = size[0] / EM;
  const style = `flex: ${width} 1 ${0.8 * width}em; max-width: ${(isAlone ? 1 : 1.2) * width}em`;
  const picture = html("div");
  return { panel, drags, picture, width: size[0], element: html("div", { class: `slot ${kind}`, style }, picture) };
}

function mount(root, model, opening) {
  const table = model.get("table");
  const controls = table.controls.map((spec) => control(spec, model, draw));
  const slots = table.panels.map((panel) => slotFor(panel, table.panels.length === 1));
  const caption = html("p", { class: "says", role: controls.length ? "status" : undefined });
  let drawn, tallest;

  function draw() {
    const steps = Object.fromEntries(controls.map(({ name, step }) => [name, step()]));
    const state = JSON.stringify([steps, tallest, slots.map((slot) => slot.width)]);
    if (state === drawn) return;
    drawn = state;
    for (const { name, show } of controls) show(steps[name]);
    for (const slot of slots) {
      const panel = lookUp(slot.panel, steps);
      slot.picture.replaceChildren(PANELS[panel.kind](panel, slot.width, tallest));
      if (slot.drags) slot.alignSlider();
    }
    const parts = lookUp(table.caption, steps);
    caption.textContent = parts.map((part) => (typeof part === "number" ? amount(part) : part)).join("");
  }

  function measure() {
    const style = getComputedStyle(root);
    tallest = parseFloat(style.getPropertyValue("--rocviz-tallest")) || undefined;
    for (const slot of slots)
      slot.width = Math.floor((slot.element.clientWidth * EM) / parseFloat(style.fontSize)) || slot.width;
    draw();
  }

  const sliders = html(
    "div",
    { class: "sliders" },
    controls.map(({ element }) => element),
  );
  for (const slot of slots)
    if (slot.drags)
      makeDraggable(
        slot,
        controls.find(({ name }) => name === slot.drags),
      );
  root.replaceChildren(
    sliders,
    html(
      "div",
      { class: "panels" },
      slots.map(({ element }) => element),
    ),
    footer(caption, opening, controls),
  );
  measure();
  const sizes = new ResizeObserver(() => requestAnimationFrame(measure));
  sizes.observe(root);
  if (table.plays) playOnceInView(root, controls[0]);
  const unmount = () => {
    sizes.disconnect();
    for (const { stop } of controls) stop();
  };
  return { draw, unmount };
}

// `opening` holds the controls as they first were, whatever Python has tabulated since.
function footer(caption, opening, controls) {
  const onclick = () => controls.forEach(({ set }, n) => set(opening[n].value));
  const hasFreeCounts = opening.some(({ most }) => most);
  return html(
    "div",
    { class: "footer" },
    caption,
    hasFreeCounts && html("button", { type: "button", onclick }, "Reset"),
  );
}

function playOnceInView(root, { play }) {
  const watcher = new IntersectionObserver(
    ([{ isIntersecting }]) => {
      if (!isIntersecting) return;
      watcher.disconnect();
      if (!matchMedia("(prefers-reduced-motion)").matches) play();
    },
    { threshold: 0.6 },
  );
  watcher.observe(root);
}

function render({ model, el }) {
  const { controls, plays } = model.get("table");
  const root = widgetRoot(controls.length && !plays ? "explorer" : "still");
  el.append(root, restartNote(model));
  let view = mount(root, model, controls);
  for (const { name } of controls) model.on(`change:${name}`, () => view.draw());
  model.on("change:table", () => {
    const focused = root.contains(document.activeElement) && document.activeElement.ariaLabel;
    view.unmount();
    view = mount(root, model, controls);
    [...root.querySelectorAll("input")].find((input) => input.ariaLabel === focused)?.focus();
  });
  return () => view.unmount();
}

export default { initialize: ({ model }) => keepInNotebook(model), render };
