import { html, widgetRoot, withCode } from "./dom.js";
import { earlierStates, keepInNotebook, restartNote } from "./notebook.js";

function render({ model, el }) {
  const { ask, options, hint } = model.get("question");
  const feedback = html("p", { class: "feedback", role: "status" });

  function show() {
    const chosen = options[model.get("choice")];
    buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", options[index] === chosen);
      button.className = options[index] !== chosen ? "" : chosen.right ? "positive" : "negative";
    });
    if (!chosen) return feedback.replaceChildren();
    const [verdict, look] = chosen.right ? ["✓ Right. ", "positive"] : ["✗ Not quite. ", "negative"];
    feedback.replaceChildren(html("b", { class: `tinted ${look}` }, verdict), ...withCode(chosen.says ?? ""));
  }

  const buttons = options.map((option, index) => {
    const onclick = () => {
      model.set("choice", index);
      model.save_changes();
      show();
    };
    return html(
      "button",
      { type: "button", onclick },
      html("b", {}, String.fromCharCode(65 + index)),
      html("span", {}, withCode(option.text)),
    );
  });
  const root = widgetRoot("quiz");
  root.append(html("p", { class: "ask" }, withCode(ask)), html("div", { class: "options" }, buttons), feedback);
  if (hint) root.append(html("details", {}, html("summary", {}, "Hint"), withCode(hint)));
  el.append(root, restartNote(model));
  model.on("change:choice", show);
  show();
}

// Running the cell again must not wipe the answer.
function initialize({ model }) {
  keepInNotebook(model);
  const wording = (question) => JSON.stringify([question?.ask, question?.options?.map((option) => option.text)]);
  const answered = earlierStates(model).findLast(
    ({ question, choice }) => Number.isInteger(choice) && wording(question) === wording(model.get("question")),
  );
  if (answered && model.get("choice") === null) {
    model.set("choice", answered.choice);
    model.save_changes();
  }
}

export default { initialize, render };
