// Putting the progress of two devices together, so that neither loses anything.
import { wasTried } from "../learner/first-try.js";
import { isSame } from "../learner/saved-state.js";

export const OTHER = "other/"; // before the key of an exercise or a cell, for the answers that it no longer shows

const union = (one = [], other = []) => [...new Set([...one, ...other])];
const textOf = ({ answer, code }) => [code ?? answer ?? []].flat().join(", ");

// The later one first. With no times, a solved one comes first, and then this browser's.
function inOrder(mine, theirs) {
  const time = (record) => record.changedAt ?? record.at ?? 0;
  const lead = time(theirs) - time(mine) || Boolean(theirs.solved) - Boolean(mine.solved);
  return lead > 0 ? [theirs, mine] : [mine, theirs];
}

// A try that was not recorded came before any that was.
function firstOf(...records) {
  if (records.some((record) => wasTried(record) && !record.first)) return undefined;
  return records.flatMap(({ first }) => first ?? []).sort((one, other) => one.at - other.at)[0];
}

const answered = (later, earlier) => ({
  ...later,
  solved: Boolean(later.solved || earlier.solved),
  missedAt: Math.max(later.missedAt ?? 0, earlier.missedAt ?? 0) || undefined,
  first: firstOf(later, earlier),
});

const RULES = new Map([
  ["quiz", answered],
  ["check", answered],
  ["tasks", (later, earlier) => ({ ...later, done: union(later.done, earlier.done) })],
  ["tour", (later, earlier) => (earlier.step > later.step ? earlier : later)],
  ["other", (later, earlier) => ({ texts: union(later.texts, earlier.texts) })],
]);

// Both are maps of records. It gives the records that change.
export function changesFrom(mine, theirs) {
  const merged = new Map(mine);
  function take(key, record) {
    const kind = key.split("/")[0];
    if (!merged.has(key) || isSame(merged.get(key), record)) return merged.set(key, record);
    const [later, earlier] = inOrder(merged.get(key), record);
    merged.set(key, RULES.get(kind)?.(later, earlier) ?? later);
    const isTyped = ["check", "cell"].includes(kind) && /[^\s,]/.test(textOf(earlier));
    if (isTyped && textOf(earlier) !== textOf(later)) take(OTHER + key, { texts: [textOf(earlier)] });
  }
  for (const [key, record] of theirs) take(key, record);
  return [...merged].filter(([key, record]) => !isSame(record, mine.get(key)));
}
