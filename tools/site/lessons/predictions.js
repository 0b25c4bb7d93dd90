// What follows a prediction stays out of view until the prediction is made.
import { button, html } from "../../../rocviz/web/js/dom.js";

const isSomethingNew = (part) => part.matches("section") || part.querySelector(".quiz, .check, .explorer");

// Up to the next section or the next thing to do, without the paragraph that introduces it.
function answerTo(quiz) {
  const parts = [];
  let next = quiz.nextElementSibling;
  for (; next && !isSomethingNew(next); next = next.nextElementSibling) parts.push(next);
  if (next?.matches(".cell") && parts.at(-1)?.matches("p")) parts.pop();
  return parts;
}

const isAnswered = (quiz) => quiz.querySelector("[aria-pressed=true]");

export function veilAnswers(storage) {
  for (const quiz of document.querySelectorAll(".tag_prediction")) {
    const hidden = answerTo(quiz);
    if (isAnswered(quiz) || !hidden.length) continue;
    const lift = () => {
      for (const part of hidden) part.classList.remove("veiled");
      veil.remove();
    };
    const skip = button("Show it anyway", lift);
    const veil = html("p", { class: "veil" }, "Make your guess first, and the rest appears here. ", skip);
    for (const part of hidden) part.classList.add("veiled");
    quiz.after(veil);
    quiz.querySelector(".options").addEventListener("click", ({ target }) => target.closest("button") && lift());
    storage.watch(() => isAnswered(quiz) && lift());
  }
}
