// How much of each lesson is done, and starting over.
import { html } from "../../../rocviz/web/js/dom.js";

const MORE_THAN_A_LOOK = 3;

// An item is a storage key, and for a task its name too.
export function isDone(storage, [key, task]) {
  const { solved, done } = storage.get(key);
  return task ? Array.isArray(done) && done.includes(task) : Boolean(solved);
}

function showBars(storage) {
  return [...document.querySelectorAll("[data-items]")].map((element) => {
    const items = JSON.parse(element.dataset.items);
    const done = items.filter((item) => isDone(storage, item)).length;
    const words = done === items.length ? "✓ All done" : `${done} of ${items.length} done`;
    element.replaceChildren(html("progress", { value: done, max: items.length, "aria-hidden": "true" }), words);
    return { link: element.closest("a"), done, isFinished: done === items.length };
  });
}

// The furthest lesson that the learner has reached, or the next one if that is finished.
// A lesson is reached by beginning it in its turn, or by doing more in it than someone who is only looking ahead.
function linkToGoOn(lessons) {
  let reached = -1;
  for (const [n, { done, isFinished }] of lessons.entries()) {
    if (done >= MORE_THAN_A_LOOK || isFinished || (done && n === reached + 1)) reached = n;
  }
  const next = reached >= 0 && [...lessons.slice(reached), ...lessons].find(({ isFinished }) => !isFinished)?.link;
  return next && { href: next.href, textContent: `Go on with ${next.dataset.title}` };
}

function keysOf(lesson, storage) {
  const items = JSON.parse(lesson.querySelector("[data-items]")?.dataset.items ?? "[]");
  const prefix = `cell/${lesson.dataset.lesson}/`;
  const cells = storage.namesUnder(prefix).map((id) => prefix + id);
  return [...items.map(([key]) => key), ...cells];
}

function offerStartOver(storage, button) {
  const lesson = button.closest(".lesson-end");
  button.hidden = false;
  button.onclick = async () => {
    if (!confirm(`Forget your answers, code and ticks in ${lesson ? "this lesson" : "the whole course"}?`)) return;
    await storage.forget(lesson ? keysOf(lesson, storage) : storage.keys());
    location.reload();
  };
}

export function showProgress(storage) {
  const goOn = document.querySelector(".continue-link");
  const start = goOn && { href: goOn.href, textContent: goOn.textContent };
  function show() {
    const next = linkToGoOn(showBars(storage));
    if (goOn) Object.assign(goOn, next || start);
  }
  show();
  storage.watch(show);
  for (const button of document.querySelectorAll(".start-over")) offerStartOver(storage, button);
  for (const note of document.querySelectorAll(".storage-note"))
    if (!storage.isKept) note.textContent = "This browser keeps nothing, so answers last until you leave the page.";
}
