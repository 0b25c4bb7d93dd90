// Each quiz, exercise and task list gets its state from storage, and puts it back after every change.
import { standIn } from "../../../rocviz/web/js/stand-in.js";

// A wrong answer is a miss only until the first right one. After that, it is curiosity.
function scored(earlier, isRight, isWrong) {
  const solved = Boolean(earlier.solved || isRight);
  return { solved, missedAt: isWrong && !solved ? Date.now() : earlier.missedAt };
}

const KINDS = {
  quiz: {
    keyOf: ({ key }) => key,
    // The option's text is kept, since its place may change in a later edition.
    restored({ question }, { answer }) {
      const choice = question.options.findIndex(({ text }) => text === answer);
      return choice < 0 ? {} : { choice };
    },
    record({ question, choice }, earlier) {
      const { text, right } = question.options[choice];
      return { answer: text, ...scored(earlier, right, !right) };
    },
  },
  check: {
    keyOf: ({ key }) => key,
    restored: (_, { answer, verdict }) => ({ answer, verdict }),
    record: ({ answer, verdict }, earlier) => ({
      answer,
      verdict,
      ...scored(earlier, verdict?.status === "right", verdict?.status === "wrong"),
    }),
  },
  chart: {
    keyOf: ({ tasks }) => tasks?.key,
    restored: (_, { done }) => ({ done: Array.isArray(done) ? done : [] }),
    record: ({ done }) => done.length > 0 && { done },
  },
};

export const remembering = (storage) => (kind, state) => {
  const { keyOf, restored, record } = KINDS[kind];
  if (!keyOf(state)) return standIn(state);
  const key = `${kind === "chart" ? "tasks" : kind}/${keyOf(state)}`;
  return standIn({ ...state, ...restored(state, storage.get(key)) }, (now) => {
    const latest = record(now, storage.get(key));
    if (latest && JSON.stringify(latest) !== JSON.stringify(storage.get(key))) storage.set(key, latest);
  });
};
