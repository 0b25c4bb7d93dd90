import { html, widgetRoot } from "../../live/dom.js";
import { keepInNotebook, restartNote } from "../../live/notebook.js";
import { CASES_INSET, cases } from "./cases.js";
import { chart } from "./chart.js";
import { nearest, slider } from "./controls.js";
import { figures, formulas } from "./formulas.js";
import { matrix } from "./matrix.js";
import { amount } from "./numbers.js";
import { rectangle } from "./rectangle.js";

const PANELS = { cases, chart, figures, formulas, matrix, rectangle };

// Replace each {by, values} in the table with its entry for the controls' present steps.
function lookUp(node, steps) {
  if (node === null || typeof node !== "object" || typeof node[0] === "number") return node;
  if (Array.isArray(node)) return node.map((item) => lookUp(item, steps));
  if (node.by) return node.by.reduce((values, name) => (values ? values[steps[name]] : steps[name]), node.values);
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, lookUp(value, steps)]));
}

// The threshold line can be dragged as well as its slider.
function makeDraggable(slot, handle, model) {
  const { element, panel } = slot;
  const follow = (event) => {
    const box = element.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * slot.width;
    handle.stop();
    handle.move(nearest(panel.cut.values, (x - CASES_INSET) / (slot.width - 2 * CASES_INSET)));
  };
  element.classList.add("draggable");
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    if (event.pointerType !== "touch") follow(event); // a finger may only be starting to scroll
  };
  element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && follow(event);
  element.onlostpointercapture = () => model.save_changes();
}

function mount(root, model) {
  const table = model.get("table");
  const handles = Object.fromEntries(table.controls.map((control) => [control.name, slider(control, model, draw)]));
  const slots = table.panels.map((panel) => ({
    panel,
    width: 700,
    element: html("div", { class: `slot for-${panel.kind}` }),
  }));
  const caption = html("p", { class: "says", role: "status" });
  let drawn;

  function draw() {
    const steps = Object.fromEntries(Object.entries(handles).map(([name, handle]) => [name, handle.step()]));
    const state = JSON.stringify([steps, slots.map((slot) => slot.width)]);
    if (state === drawn) return;
    drawn = state;
    for (const [name, handle] of Object.entries(handles)) handle.show(steps[name]);
    for (const { panel, width, element } of slots)
      element.replaceChildren(PANELS[panel.kind](lookUp(panel, steps), width));
    caption.textContent = lookUp(table.caption, steps)
      .map((part) => (typeof part === "number" ? amount(part) : part))
      .join("");
  }

  // Panels are measured in fourteenths of the font size, so a slide enlarges everything with one rule.
  const sizes = new ResizeObserver(() => {
    const scale = 14 / parseFloat(getComputedStyle(root).fontSize);
    for (const slot of slots) slot.width = Math.round(slot.element.clientWidth * scale) || slot.width;
    requestAnimationFrame(draw);
  });
  for (const slot of slots) if (slot.panel.drag) makeDraggable(slot, handles[slot.panel.drag], model);
  root.replaceChildren(
    html(
      "div",
      { class: "sliders" },
      Object.values(handles).map((handle) => handle.element),
    ),
    html(
      "div",
      { class: "panels" },
      slots.map((slot) => slot.element),
    ),
    caption,
  );
  sizes.observe(root);
  draw();
  const unmount = () => {
    sizes.disconnect();
    for (const handle of Object.values(handles)) handle.stop();
  };
  return { draw, unmount };
}

function render({ model, el }) {
  const root = widgetRoot("explorer");
  el.append(root, restartNote(model));
  let view = mount(root, model);
  for (const { name } of model.get("table").controls) model.on(`change:${name}`, () => view.draw());
  model.on("change:table", () => {
    view.unmount();
    view = mount(root, model);
  });
  return () => view.unmount();
}

export default { initialize: ({ model }) => keepInNotebook(model), render };
