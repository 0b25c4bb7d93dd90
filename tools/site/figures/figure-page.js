// An explorer on a page of its own. Where it stands is in the address, so a link or a frame opens it just so.
import chart from "../../../rocviz/web/js/chart.js";
import { nearest } from "../../../rocviz/web/js/numbers.js";
import { mountAll, standIn } from "../../../rocviz/web/js/stand-in.js";

// Whatever in the address does not fit this figure is ignored.
function positionIn(address, { controls, dragged, readings }) {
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

const linkBox = document.querySelector("#link");
const frameBox = document.querySelector("#frame");

function showAddress(state) {
  const names = Object.keys(positionIn("", state.table));
  history.replaceState(null, "", `#${names.map((name) => `${name}=${state[name]}`).join("&")}`);
  const frame = Object.assign(document.createElement("iframe"), { src: location.href, title: document.title });
  frame.style = `width: 100%; height: ${document.querySelector("main").offsetHeight + 30}px; border: 0`;
  linkBox.value = location.href;
  frameBox.value = frame.outerHTML;
}

for (const button of document.querySelectorAll("[data-copies]")) {
  button.onclick = async () => {
    const box = document.getElementById(button.dataset.copies);
    box.select();
    const copying = navigator.clipboard?.writeText(box.value) ?? Promise.reject();
    const said = await copying.then(
      () => "Copied.",
      () => "It is selected: copy it from the box.",
    );
    document.querySelector(".sharing [role=status]").textContent = said;
  };
}

let model;
document.querySelector(".sharing").hidden = window !== top;
mountAll(
  { chart },
  (_, state) => (model = standIn({ ...state, ...positionIn(location.hash, state.table) }, showAddress)),
);
model.save_changes();
addEventListener("hashchange", () => {
  for (const [name, value] of Object.entries(positionIn(location.hash, model.get("table")))) model.set(name, value);
  model.save_changes();
});
