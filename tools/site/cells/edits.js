// A learner's edits to the cells of this page's lesson. They are kept with the learner's progress.
import { askAboutLesson, warmUp } from "../python/python.js";

export const idOf = (element) => element.closest(".cell").className.match(/\btag_cell-(\S+)/)[1];
export const cellWith = (id) => document.querySelector(`.tag_cell-${id}`);

const ending = () => document.querySelector(".lesson-end");

export function editsIn(storage) {
  const prefix = `cell/${ending().dataset.lesson}/`;
  const get = (id) => storage.get(prefix + id);
  const hasCode = (id) => typeof get(id).code === "string";
  const applies = (id) => hasCode(id) && /^[\w-]+$/.test(id) && cellWith(id)?.matches(".tag_editable");
  const ids = () => storage.namesUnder(prefix).filter(hasCode).sort();
  const applying = () => ids().filter(applies);
  const all = () => Object.fromEntries(applying().map((id) => [id, get(id).code]));
  // It changes whenever a change above could alter the cell's output. It is empty if no edit does.
  const changesAbove = (cell) =>
    applying()
      .flatMap((id) => (get(id).effects?.[cell] ? [`${id} ${get(id).effects[cell]}`] : []))
      .join();
  return {
    codeOf: (id) => (applies(id) ? get(id).code : undefined),
    ids,
    all,
    // Those of cells that an earlier edition of the lesson had.
    leftOver: () => ids().flatMap((id) => (applies(id) ? [] : [get(id).code])),
    save: (id, code) => storage.set(prefix + id, { ...get(id), code, changedAt: Date.now() }),
    forget: (some) => storage.forget(some.map((id) => prefix + id)),
    watch: (watcher) => storage.watch((keys) => keys.some((key) => key.startsWith(prefix)) && watcher()),
    changesAbove,
    failsToReach: (cell) => Boolean(changesAbove(`unreached ${cell}`)),
    // `own` is the code of an exercise, which the other cells do not see.
    async run(cell, { own, ...options }) {
      const edits = all();
      if (own !== undefined) edits[cell] = own;
      const result = await askAboutLesson(ending().dataset.script, { cell, edits }, options);
      for (const [id, effects] of Object.entries(result.effects ?? {}))
        if (applies(id)) storage.set(prefix + id, { ...get(id), effects });
      return result;
    },
    warmUp: () => warmUp(ending().dataset.script),
  };
}
