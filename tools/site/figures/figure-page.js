// An explorer on a page of its own, with a link and an iframe to copy.
import chart from "../../../rocviz/web/js/chart.js";
import { mountAll, standIn } from "../../../rocviz/web/js/stand-in.js";
import { frameCode, measureTallest, reportHeight } from "./frame.js";
import { addressEnd, positionIn } from "./position.js";

let model, height;

function showAddress() {
  history.replaceState(null, "", addressEnd(model));
  document.querySelector("#link").value = location.href;
  document.querySelector("#frame").value = frameCode(height);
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

mountAll(
  { chart },
  (_, state) => (model = standIn({ ...state, ...positionIn(location.hash, state.table) }, showAddress)),
);
if (window === top) {
  document.querySelector(".sharing").hidden = false;
  measureTallest((tallest) => {
    height = tallest;
    showAddress();
  });
} else reportHeight();
addEventListener("hashchange", () => {
  for (const [name, value] of Object.entries(positionIn(location.hash, model.get("table")))) model.set(name, value);
  model.save_changes();
});
