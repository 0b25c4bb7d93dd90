// On a page with no kernel, a plain object stands in for each widget's model.
export function standIn(state, save = () => {}) {
  const listeners = [];
  return {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      for (const [event, listener] of listeners) if (event === `change:${name}`) listener();
    },
    on: (event, listener) => listeners.push([event, listener]),
    save_changes: () => save(state),
  };
}

export function mountAll(kinds, modelFor = (kind, state) => standIn(state)) {
  for (const el of document.querySelectorAll("[data-rocviz][data-state]")) {
    const model = modelFor(el.dataset.rocviz, JSON.parse(el.dataset.state), el);
    delete el.dataset.state;
    el.replaceChildren();
    kinds[el.dataset.rocviz].render({ model, el });
  }
}
