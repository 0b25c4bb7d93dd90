// Each quiz, exercise and task list gets its state from storage, and puts it back after every change.
// It also follows the changes that other tabs make, so that it never saves a state that is out of date.
import { standIn } from "../../../rocviz/web/js/stand-in.js";

// A wrong answer is a miss only until the first right one. After that, it is curiosity.
function solvedOrMissed(earlier, isRight, isWrong) {
  const solved = Boolean(earlier.solved || isRight);
  return { solved, missedAt: isWrong && !solved ? Date.now() : earlier.missedAt };
}

const KINDS = {
  quiz: {
    keyOf: ({ key }) => key,
    // The option's text is kept, since its place may change in a later edition.
    restored({ question }, { answer }) {
      const choice = question.options.findIndex(({ text }) => text === answer);
      return { choice: choice < 0 ? undefined : choice };
    },
    record({ question, choice }, earlier) {
      const { text, right } = question.options[choice];
      return { answer: text, ...solvedOrMissed(earlier, right, !right) };
    },
  },
  check: {
    keyOf: ({ key }) => key,
    restored: (_, { answer, verdict }) => ({ answer, verdict }),
    record: ({ answer, verdict }, earlier) => ({
      answer,
      verdict,
      ...solvedOrMissed(earlier, verdict?.status === "right", verdict?.status === "wrong"),
    }),
  },
  chart: {
    keyOf: ({ tasks }) => tasks?.key,
    restored: (_, { done }) => ({ done: Array.isArray(done) ? done : [] }),
    record: ({ done }) => done.length > 0 && { done },
  },
};

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const withSavedState = (storage) => (kind, state) => {
  const { keyOf, restored, record } = KINDS[kind];
  if (!keyOf(state)) return standIn(state);
  const key = `${kind === "chart" ? "tasks" : kind}/${keyOf(state)}`;
  const model = standIn({ ...state, ...restored(state, storage.get(key)) }, (now) => {
    const latest = record(now, storage.get(key));
    if (latest && !isSame(latest, storage.get(key))) storage.set(key, latest);
  });
  storage.watch((keys) => {
    if (!keys.includes(key)) return;
    const stored = Object.entries(restored(state, storage.get(key)));
    if (stored.every(([name, value]) => isSame(value, model.get(name)))) return;
    for (const [name, value] of stored) model.set(name, value);
    model.set("restoredAt", Date.now());
  });
  return model;
};
