// On a page with no kernel, a plain object stands in for the widget's model.
export function mountAlone(render, id, state) {
  const el = document.getElementById(id);
  const model = {
    get: (name) => state[name],
    set: (name, value) => Object.assign(state, { [name]: value }),
    on() {},
    save_changes() {},
  };
  el.replaceChildren();
  render({ model, el });
}
