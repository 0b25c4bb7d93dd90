// progress.html: saving a learner's progress as a file, and merging one that was saved elsewhere.
import { button, html } from "../../../rocviz/web/js/dom.js";
import { download } from "../download.js";
import { countFirstTries } from "../learner/first-try.js";
import { isDone } from "../learner/progress.js";
import { MOST_BYTES, isSameName, onChoice, onDrop, progressFile, readProgress, tidyName } from "./file.js";
import { OTHER, changesFrom } from "./merging.js";

const LEARNER = "learner";

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export function startOwnProgress(root, storage) {
  const [form, nameBox, status] = ["form", "#learner-name", "[role=status]"].map((part) => root.querySelector(part));
  const lessons = [...root.querySelectorAll("[data-lesson]")].map((row) => ({
    name: row.dataset.lesson,
    link: row.querySelector("a"),
    items: JSON.parse(row.querySelector("[data-items]").dataset.items),
  }));
  const items = lessons.flatMap((lesson) => lesson.items);
  const doneCount = () => items.filter((item) => isDone(storage, item)).length;
  function records() {
    const keys = storage.keys();
    return new Map(keys.filter((key) => key !== LEARNER).map((key) => [key, storage.get(key)]));
  }
  const learner = () => ({ name: "", browsers: [], ...storage.get(LEARNER) });

  function say(text, isProblem) {
    status.textContent = text;
    status.classList.toggle("problem", Boolean(isProblem));
  }

  function save(event) {
    event.preventDefault();
    const name = tidyName(nameBox.value);
    if (!name) return say("Type your name first.", true);
    const own = learner();
    const question = `The work in this browser was saved by “${own.name}”. Is it yours?`;
    if (own.name && !isSameName(own.name, name) && !confirm(question))
      return say("Nothing was saved. To begin your own work, press Start over on the front page.");
    const browsers = own.browsers.length ? own.browsers : [randomId()];
    storage.set(LEARNER, { name, browsers });
    const file = progressFile({ name, browsers, records: records() });
    const fileName = `progress-${name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 50)}.json`;
    download(file, fileName);
    if (file.size <= MOST_BYTES) say(`Saved as ${fileName}. Look for it among your downloads.`);
    else say(`${fileName} is too large to load or hand in. Reset your longest code, and save again.`, true);
  }

  async function load(file) {
    const theirs = await readProgress(file);
    if (theirs.problem) return say(`${file.name} was not loaded. ${theirs.problem} Nothing has changed.`, true);
    const own = learner();
    const isOwn = !own.name || isSameName(own.name, theirs.name);
    if (!isOwn && !confirm(`This file is from “${theirs.name}”, and you are “${own.name}”. Add its work to yours?`))
      return say(`${file.name} was not loaded. Nothing has changed.`);
    const before = doneCount();
    const changes = changesFrom(records(), theirs.records).filter(([key]) => key !== LEARNER);
    const browsers = [...new Set([...own.browsers, ...theirs.browsers])];
    await storage.setAll([...changes, [LEARNER, { name: own.name || theirs.name, browsers }]]);
    if (!changes.every(([key]) => storage.isSaved(key)))
      return say("This browser could not store all of it, as its storage is full or blocked. Keep the file.", true);
    const gained = changes.length ? `You had ${before} done, and now have ${doneCount()}.` : "It had nothing new.";
    const kept = changes.some(([key]) => key.startsWith(OTHER)) ? " Some answers differed. See “Other answers”." : "";
    say(`${file.name} is loaded. ${gained}${kept}`);
  }

  function otherAnswers(key) {
    const isItsLesson = ({ name, items }) => key.startsWith(`cell/${name}/`) || items.some(([one]) => one === key);
    const { texts = [] } = storage.get(OTHER + key);
    return html(
      "li",
      {},
      lessons.find(isItsLesson)?.link.cloneNode(true),
      texts.map((text) => html("pre", {}, text)),
      button("Delete", () => confirm("Delete this other answer?") && storage.forget([OTHER + key])),
    );
  }

  function show() {
    const { right, wrong } = countFirstTries([...new Set(items.map(([key]) => key))].map(storage.get));
    const firstTries =
      right + wrong ? ` You were right at the first try in ${right} of ${right + wrong} questions.` : "";
    root.querySelector(".total").textContent =
      `You have done ${doneCount()} of the ${items.length} quizzes, exercises and tasks.${firstTries}`;
    if (document.activeElement !== nameBox) nameBox.value = learner().name || nameBox.value;
    const others = storage.namesUnder(OTHER).sort();
    const about = "Your devices had different answers here. The lesson shows the later one, and these are the others.";
    const parts = [html("h2", {}, "Other answers"), html("p", {}, about), html("ul", {}, others.map(otherAnswers))];
    root.querySelector(".other-answers").replaceChildren(...(others.length ? parts : []));
  }

  async function loadAll(files) {
    for (const file of files) await load(file);
  }
  form.hidden = false;
  form.onsubmit = save;
  onChoice(root.querySelector(".load"), root.querySelector("[type=file]"), loadAll);
  onDrop(({ files }) => loadAll([...files]));
  storage.watch(show);
  show();
}
