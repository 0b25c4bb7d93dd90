// Where an explorer stands, as the end of an address, so that a link or a frame opens it just so.
import { nearest } from "../../../rocviz/web/js/numbers.js";

// Whatever in the address does not fit this figure is ignored.
export function positionIn(address, { controls, dragged, readings }) {
  const given = new URLSearchParams(address.slice(1));
  const position = {};
  const numbers = (name) => given.get(name)?.split(",").map(parseFloat) ?? [];
  for (const { name, value, values, most } of controls) {
    const [number] = numbers(name);
    const fits = most ? Number.isSafeInteger(number) && number >= 0 : Number.isFinite(number);
    position[name] = !fits ? value : most ? number : values[nearest(values, number)];
  }
  for (const [name, opening] of Object.entries(dragged)) {
    const found = numbers(name).map((number) => readings.steps?.[nearest(readings.steps, number)] ?? number);
    const fits = found.length === [opening].flat().length && numbers(name).every(Number.isFinite);
    position[name] = !fits ? opening : Array.isArray(opening) ? found : found[0];
  }
  return position;
}

export function addressEnd(model) {
  const opening = Object.entries(positionIn("", model.get("table")));
  return `#${opening.map(([name, value]) => `${name}=${model.get(name) ?? value}`).join("&")}`;
}

// In a lesson, the link under an explorer follows it.
export const withShareLink = (modelFor) => (kind, state, el) => {
  const model = modelFor(kind, state);
  const link = el.parentElement.querySelector(".share a");
  if (!link || kind !== "chart") return model;
  const update = () => (link.hash = addressEnd(model));
  for (const name of Object.keys(positionIn("", state.table))) model.on(`change:${name}`, update);
  update();
  return model;
};
