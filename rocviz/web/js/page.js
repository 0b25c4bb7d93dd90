// On a page with no kernel, a plain object stands in for each widget's model.
import chart from "./chart.js";
import quiz from "./quiz.js";

const KINDS = { chart, quiz };

function mountAll() {
  for (const el of document.querySelectorAll("[data-rocviz][data-state]")) {
    const state = JSON.parse(el.dataset.state);
    const model = {
      get: (name) => state[name],
      set: (name, value) => Object.assign(state, { [name]: value }),
      on() {},
      save_changes() {},
    };
    delete el.dataset.state;
    el.replaceChildren();
    KINDS[el.dataset.rocviz].render({ model, el });
  }
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", mountAll);
else mountAll();
