// The file that holds a learner's progress. docs/site.md gives its format.
import { courseId } from "../learner/course-id.js";
import { attempt } from "../learner/storage-access.js";

export const MOST_BYTES = 2e6;
export const TOO_LARGE = `It is larger than ${MOST_BYTES / 1e6} MB, the limit for a progress file.`;
const FORMAT = "rocviz progress";
const VERSION = 1;
const LONGEST_NAME = 100;

const isText = (value) => typeof value === "string";
const isTexts = (value) => Array.isArray(value) && value.every(isText);
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isBoolean = (value) => typeof value === "boolean";
const isAnswer = (value) => isText(value) || isTexts(value);
// A field may be left out, and one that a later edition adds is kept as it is.
const hasFields = (tests) => (value) =>
  isTable(value) && Object.entries(tests).every(([name, test]) => value[name] === undefined || test(value[name]));

const isRecord = hasFields({
  answer: isAnswer,
  code: isText,
  done: isTexts,
  texts: isTexts,
  outcome: isText,
  solved: isBoolean,
  at: Number.isFinite,
  missedAt: Number.isFinite,
  changedAt: Number.isFinite,
  step: Number.isFinite,
  verdict: hasFields({ status: isText, message: isText }),
  first: (first) =>
    hasFields({ answer: isAnswer, feedback: isText })(first) && isBoolean(first.isRight) && Number.isFinite(first.at),
});

export const tidyName = (name) => name.normalize().replace(/\s+/g, " ").trim();
export const isSameName = (one, other) => one.toLowerCase() === other.toLowerCase();

export function progressFile({ name, browsers, records }) {
  const head = { format: FORMAT, version: VERSION, course: courseId(), name, savedAt: new Date(), browsers };
  const sound = [...records].filter(([, record]) => isRecord(record));
  return new Blob([JSON.stringify({ ...head, records: Object.fromEntries(sound) })], { type: "application/json" });
}

// It gives either the file's `problem`, or its contents with `records` as a map.
export async function readProgress(blob) {
  if (blob.size > MOST_BYTES) return { problem: TOO_LARGE };
  const text = await blob.text().catch(() => undefined);
  if (!text) return { problem: text === "" ? "It is empty." : "It could not be opened." };
  const file = attempt(() => JSON.parse(text));
  const damaged = { problem: "It is damaged. It must be saved again, from the progress page." };
  if (file?.format !== FORMAT)
    return text.includes(`"${FORMAT}"`) ? damaged : { problem: "It is not a progress file." };
  if (Number.isInteger(file.version) && file.version > VERSION)
    return { problem: "It was saved by a newer edition of the site. Open it there." };
  const name = isText(file.name) && tidyName(file.name);
  const savedAt = isText(file.savedAt) && Date.parse(file.savedAt);
  const hasHead = file.version === VERSION && name && name.length <= LONGEST_NAME && savedAt && isTexts(file.browsers);
  if (!hasHead || !isTable(file.records) || !Object.values(file.records).every(isRecord)) return damaged;
  if (file.course !== courseId()) return { problem: "It is from another course." };
  return { name, savedAt, browsers: file.browsers, records: new Map(Object.entries(file.records)) };
}

// A file that is dropped anywhere on the page would otherwise replace it.
export function onDrop(take) {
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
}

// The input is emptied, so that the same file can be chosen again.
export function onChoice(button, input, take) {
  button.onclick = () => input.click();
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    take(files);
  };
}
