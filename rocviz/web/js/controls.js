import { button, html } from "./dom.js";
import { amount, nearest, within } from "./numbers.js";
import { standIn } from "./stand-in.js";

const FULL_LENGTH = 100_000; // of a slider whose steps have places
const FEW_STEPS = 30; // A slider with more has a whole row.

// A finger cannot hit one step of a slider, so on a touch screen the number stands between a − and a + button.
// The Tab key passes them by, as the arrow keys do the same.
export function stepper(label, readout, nudge) {
  const by = (way, sign, verb) =>
    html(
      "button",
      { type: "button", tabindex: -1, "aria-label": `${verb}: ${label}`, onclick: () => nudge(way) },
      sign,
    );
  return html("span", { class: "stepper" }, by(-1, "−", "Decrease"), readout, by(1, "+", "Increase"));
}

// A native slider over the control's steps. With no list of values, the step is the value, and can be typed too.
export function control(spec, model, redraw) {
  const { name, values, labels, places, most } = spec;
  const last = most ? Infinity : values.length - 1;
  const length = places ? FULL_LENGTH + last : most || last;
  const shared = { min: 0, autocomplete: "off" }; // after Back, a browser would restore the input but not the figure
  const input = html("input", { type: "range", ...shared, max: length, "data-name": name, "aria-label": spec.label });
  const readout = most
    ? html("input", { type: "number", ...shared, inputmode: "numeric", "aria-label": `${spec.label}, as a number` })
    : html("b", { style: `min-width:${Math.max(...labels.map((text) => text.length)) + 0.5}ch` });
  const title = html("span", { class: spec.colour ? `tinted ${spec.colour}` : "" }, spec.label);
  const present = () => model.get(name) ?? spec.value;

  function move(to) {
    const step = within(to, 0, last);
    model.set(name, handle.valueAt(step));
    handle.show(step);
    redraw();
  }
  function set(step) {
    handle.stop();
    move(step);
    handle.save();
  }
  const nudge = (way) => set(handle.step() + (values[0] > values[1] ? -way : way));
  const handle = {
    name,
    input,
    element: html("div", { class: values.length > FEW_STEPS ? "control long" : "control" }, title, input),
    step: () => (most ? present() : nearest(values, present())),
    valueAt: (step) => (most ? step : values[step]),
    show(step) {
      if (step > Number(input.max)) input.max = step;
      input.value = places ? places[step] : step;
      input.setAttribute("aria-valuetext", most ? amount(step) : labels[step]);
      if (!most) readout.textContent = labels[step];
      else if (readout.valueAsNumber !== step) readout.value = step;
      if (most) readout.style.minWidth = `calc(${input.max.length}ch + 2.2em)`; // with room for its arrows
    },
    // A typed count stretches the slider. It must keep that length during a drag, and can shrink at other times.
    shrink() {
      if (!most) return;
      input.max = length;
      handle.show(present());
    },
    moveTo(share) {
      handle.stop();
      move(nearest(places, share * FULL_LENGTH));
    },
    // Python hears of it on release, so a drag never queues up work for the kernel.
    save: () => model.save_changes(),
    stop() {},
  };
  input.oninput = () => {
    const step = handle.step();
    const place = input.valueAsNumber;
    handle.stop();
    if (!places) return move(place);
    // An arrow key moves the thumb by one, which means the next step that way.
    const way = (place - places[step]) * Math.sign(places.at(-1) - places[0]);
    move(Math.abs(way) === 1 ? step + way : nearest(places, place));
  };
  input.onchange = input.onkeyup = input.onpointerup = readout.onchange = handle.save;
  readout.oninput = () => {
    if (!Number.isSafeInteger(readout.valueAsNumber)) return;
    move(readout.valueAsNumber);
    handle.shrink();
  };
  readout.onblur = () => handle.show(handle.step());
  if (spec.play) handle.element.append(readout, player(handle, model, last, move, set));
  else handle.element.append(stepper(spec.label, readout, nudge));
  return handle;
}

function player(handle, model, last, move, set) {
  // A deck's model has `playing`, so that either of its windows can pause what the other began.
  const playing = model.get("playing") === undefined ? standIn({}) : model;
  let timer;
  const play = button("Play", () => (playing.get("playing") ? handle.stop() : handle.play()));
  playing.on("change:playing", () => {
    if (!playing.get("playing")) clearInterval(timer);
    play.textContent = playing.get("playing") ? "Pause" : "Play";
  });
  handle.stop = () => playing.get("playing") && playing.set("playing", false);
  const advance = () => {
    move(handle.step() + 1);
    handle.save();
    if (handle.step() === last) handle.stop();
  };
  handle.play = () => {
    if (playing.get("playing")) return;
    set(handle.step() === last ? 0 : handle.step() + 1);
    playing.set("playing", true);
    timer = setInterval(advance, Math.min(900, 12000 / last));
  };
  const back = button("Back", () => set(handle.step() - 1));
  const step = button("Step", () => set(handle.step() + 1));
  return html("span", { class: "player" }, play, back, step);
}
