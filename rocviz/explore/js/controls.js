import { html } from "../../live/dom.js";
import { amount } from "./numbers.js";

export function nearest(values, target) {
  let best = 0;
  values.forEach((value, index) => {
    if (Math.abs(value - target) < Math.abs(values[best] - target)) best = index;
  });
  return best;
}

// A native slider over the control's steps. With no list of values, the step is the value.
export function slider(control, model, redraw) {
  const { name, values, labels } = control;
  const last = values ? values.length - 1 : control.max;
  const input = html("input", {
    type: "range",
    min: 0,
    max: last,
    step: 1,
    "data-name": name,
    "aria-label": control.label,
  });
  const widest = labels ? Math.max(...labels.map((text) => text.length)) : amount(last).length;
  const readout = html("b", { class: "readout", style: `min-width:${widest + 0.5}ch` });
  const title = html("span", { class: control.look ? `tinted ${control.look}` : "" }, control.label);
  const element = html("div", { class: "control" }, html("label", {}, title, input, readout));

  const handle = {
    element,
    last,
    step: () => (values ? nearest(values, model.get(name)) : model.get(name)),
    move(step) {
      model.set(name, values ? values[step] : step);
      redraw();
    },
    show(step) {
      input.value = step;
      readout.textContent = labels ? labels[step] : amount(step);
      input.setAttribute("aria-valuetext", readout.textContent);
    },
    stop() {},
  };
  input.oninput = () => {
    handle.stop();
    handle.move(input.valueAsNumber);
  };
  // Python hears of it on release, so a drag never queues up work for the kernel.
  input.onchange = () => model.save_changes();
  if (control.play) element.prepend(player(handle, model));
  return handle;
}

function player(handle, model) {
  let timer;
  const go = (step) => {
    handle.move(Math.max(0, Math.min(handle.last, step)));
    model.save_changes();
  };
  const play = html("button", { type: "button", class: "play" }, "Play");
  handle.stop = () => {
    timer = clearInterval(timer);
    play.textContent = "Play";
  };
  play.onclick = () => {
    if (timer) return handle.stop();
    go(handle.step() === handle.last ? 0 : handle.step() + 1);
    play.textContent = "Pause";
    timer = setInterval(
      () => {
        go(handle.step() + 1);
        if (handle.step() === handle.last) handle.stop();
      },
      Math.min(900, 12000 / handle.last),
    );
  };
  const nudge = (text, by) => {
    const onclick = () => {
      handle.stop();
      go(handle.step() + by);
    };
    return html("button", { type: "button", onclick }, text);
  };
  return html("span", { class: "player" }, play, nudge("Back", -1), nudge("Step", 1));
}
