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

export function hideAnswers(storage) {
  for (const quiz of document.querySelectorAll(".tag_prediction")) {
    const answer = answerTo(quiz);
    if (isAnswered(quiz) || !answer.length) continue;
    const reveal = () => {
      for (const part of answer) part.hidden = false;
      prompt.remove();
    };
    const skip = button("Show it anyway", reveal);
    const prompt = html(
      "p",
      { class: "prediction-prompt" },
      "Make your guess first, and the rest appears here. ",
      skip,
    );
    for (const part of answer) part.hidden = true;
    quiz.after(prompt);
    quiz.querySelector(".options").addEventListener("click", ({ target }) => target.closest("button") && reveal());
    storage.watch(() => isAnswered(quiz) && reveal());
  }
}
