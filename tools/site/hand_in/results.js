// What a class's files say: who has done what, how each question went, and which misconceptions remain.
import { countFirstTries } from "../learner/first-try.js";
import { isDone } from "../learner/progress.js";
import { numberIn } from "../lessons/number-answers.js";

const LONGEST_ANSWER = 300;

const recordOf = (student, key) => student.records.get(key) ?? {};
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const questionsOf = (lessons) => [
  ...new Map(lessons.flatMap(({ questions }) => questions).map((one) => [one.key, one])).values(),
];

const doneIn = (student, { items }) =>
  items.filter((item) => isDone({ get: (key) => recordOf(student, key) }, item)).length;

export const hasBegun = (student, { items }) => items.some(([key]) => student.records.has(key));

export function studentRows(students, lessons) {
  const questions = questionsOf(lessons);
  const outOf = sum(lessons.map(({ items }) => items.length));
  return students.map((student) => {
    const each = lessons.map((lesson) => doneIn(student, lesson));
    const firstTries = countFirstTries(questions.map(({ key }) => recordOf(student, key)));
    const reviewed = [...student.records.keys()].filter((key) => key.startsWith("review/")).length;
    return { student, each, done: sum(each), outOf, reviewed, ...firstTries };
  });
}

// "4/5" and "80%" are one answer. Code is seldom written twice alike, so the feedback on it stands for it.
function wrongAnswer({ answer, feedback = "" }) {
  const shown = (text) => Number(numberIn(text.slice(0, LONGEST_ANSWER)).toPrecision(6));
  const text = Array.isArray(answer) ? answer.map(shown).join(", ") : (answer ?? `Feedback: ${feedback}`);
  return text.length > LONGEST_ANSWER ? `${text.slice(0, LONGEST_ANSWER)}…` : text;
}

// Every one of the texts that come most often.
function commonest(texts) {
  const counts = new Map();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  const count = Math.max(0, ...counts.values());
  return { count, texts: [...counts.keys()].filter((text) => counts.get(text) === count).sort() };
}

// The hardest come first.
export function questionRows(students, lessons) {
  const rows = questionsOf(lessons).map((question) => {
    const records = students.map((student) => recordOf(student, question.key));
    const wrongTries = records.flatMap(({ first }) => (first?.isRight === false ? [wrongAnswer(first)] : []));
    return { question, ...countFirstTries(records), commonest: commonest(wrongTries) };
  });
  const share = ({ right, wrong }) => (right + wrong ? right / (right + wrong) : 2);
  return rows.sort((one, other) => share(one) - share(other));
}

// A student's latest answer about a misconception that was given before any feedback on it, if there is one.
function latestAnswer(student, { key, answers }) {
  const { outcome, at = 0 } = recordOf(student, `review/${key}`);
  const given = outcome ? [{ at, believes: outcome === "believes", isFromReview: true }] : [];
  if (outcome === "believes") return given[0]; // as on the student's own review page, only the review clears it
  for (const [question, believing] of Object.entries(answers)) {
    const { first, solved, answer, verdict, missedAt } = recordOf(student, question);
    // With no first try on record, only an answer that still stands wrong says anything.
    const one = first ?? (!solved && missedAt && { at: missedAt, answer, feedback: verdict?.message });
    if (one) given.push({ at: one.at, believes: believing.includes(one.answer) || believing.includes(one.feedback) });
  }
  return given.sort((one, other) => other.at - one.at)[0];
}

// Those that someone holds, the commonest first.
export function heldMisconceptions(students, misconceptions) {
  const rows = misconceptions.map((misconception) => {
    const asked = students.flatMap((student) => {
      const answer = latestAnswer(student, misconception);
      return answer ? [{ student, ...answer }] : [];
    });
    return { misconception, asked: asked.length, holders: asked.filter(({ believes }) => believes) };
  });
  return rows.filter(({ holders }) => holders.length).sort((one, other) => other.holders.length - one.holders.length);
}
