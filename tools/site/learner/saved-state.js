// Each quiz, exercise and task list gets its state from storage, and puts it back after every change.
// It also follows the changes that other tabs make, so that it never saves a state that is out of date.
import { standIn } from "../../../rocviz/web/js/stand-in.js";
import { firstTry } from "./first-try.js";

// A wrong answer is a miss only until the first right one. After that, it is curiosity.
function afterAttempt(earlier, attempt) {
  const solved = Boolean(earlier.solved || attempt.isRight);
  return { solved, missedAt: solved ? earlier.missedAt : Date.now(), first: firstTry(earlier, attempt) };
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
      return { answer: text, ...afterAttempt(earlier, { isRight: Boolean(right), answer: text }) };
    },
  },
  check: {
    keyOf: ({ key }) => key,
    restored: (_, { answer, verdict }) => ({ answer, verdict }),
    record({ answer, verdict }, earlier) {
      if (!["right", "wrong"].includes(verdict?.status)) return { answer, verdict, solved: Boolean(earlier.solved) };
      const numbers = Array.isArray(answer) ? answer : undefined;
      const attempt = verdict.status === "right" ? {} : { answer: numbers, feedback: verdict.message };
      return { answer, verdict, ...afterAttempt(earlier, { isRight: verdict.status === "right", ...attempt }) };
    },
  },
  chart: {
    keyOf: ({ tasks }) => tasks?.key,
    restored: (_, { done }) => ({ done: Array.isArray(done) ? done : [] }),
    record: ({ done }) => done.length > 0 && { done },
  },
};

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const withSavedState = (storage) => (kind, state) => {
  const { keyOf, restored, record } = KINDS[kind];
  if (!keyOf(state)) return standIn(state);
  const key = `${kind === "chart" ? "tasks" : kind}/${keyOf(state)}`;
  const model = standIn({ ...state, ...restored(state, storage.get(key)) }, (now) => {
    const earlier = storage.get(key);
    const latest = { ...earlier, ...record(now, earlier) };
    if (!isSame(latest, earlier)) storage.set(key, { ...latest, changedAt: Date.now() });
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
