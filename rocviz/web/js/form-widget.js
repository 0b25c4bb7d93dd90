// The report's form in a notebook. reporting/form.py answers each message by setting `_shown`.
import chart from "./chart.js";
import { html, widgetRoot } from "./dom.js";
import { startForm } from "./form.js";
import { keepInNotebook, restartNote } from "./notebook.js";
import { standIn } from "./stand-in.js";

const PIECE = 2 ** 20; // bytes; Jupyter silently drops a message of over 10 MB
const PATIENCE = 10_000; // milliseconds; a kernel that was shut down gives no sign of it
const NO_REPLY = "If Python has stopped, run this cell again. Still waiting for it";
const RESTARTED = "Python has restarted, so this form's cell needs to run again. To get your file and choices back";

function savedAs(name) {
  if (!name) return "";
  return `Saved ${name} beside this notebook.${name.endsWith(".html") ? " Open it in a web browser." : ""}`;
}

function render({ model, el }) {
  const root = widgetRoot("form");
  root.innerHTML = model.get("_html");
  const note = restartNote(model, RESTARTED);
  const figure = html("div");
  const path = root.querySelector(".path");
  let awaited, sendNextPiece, drawn, removeFigure;

  function send(status, message, buffers) {
    const id = (awaited = Math.random());
    form.busy(status);
    setTimeout(() => awaited === id && form.busy(NO_REPLY), PATIENCE);
    model.send({ ...message, id }, undefined, buffers);
  }

  async function upload(file, choices, start = 0) {
    const piece = { name: file.name, size: file.size, start };
    const status = `Reading ${file.name}: ${Math.floor((100 * start) / (file.size || 1))}%`;
    sendNextPiece = () => upload(file, choices, start + PIECE);
    try {
      send(status, { piece, choices }, [await file.slice(start, start + PIECE).arrayBuffer()]);
    } catch {
      form.show({ problem: `The browser could not read ${file.name}. If it was moved or changed, choose it again.` });
    }
  }

  // The slider stays where it is while only the goal changes.
  function draw(table) {
    if (drawn === JSON.stringify(table)) return;
    drawn = JSON.stringify(table);
    removeFigure?.();
    figure.replaceChildren();
    removeFigure = table && chart.render({ model: standIn({ table }), el: figure });
  }

  function show() {
    const shown = model.get("_shown");
    if (awaited && awaited !== shown.id) return;
    const isStopped = Boolean(note.textContent);
    root.querySelector("fieldset").disabled = isStopped;
    const beside = isStopped ? "Run this cell again before you save." : savedAs(shown.saved);
    form.show({ ...shown, beside }, Boolean(awaited));
    awaited = undefined;
    if (document.activeElement !== path) path.value = shown.file;
    draw(shown.table);
  }

  const form = startForm(root.querySelector("form"), {
    open(file, choices) {
      draw(); // the last file's figure must not pass for this one's
      if (typeof file === "string") send("Reading the file", { file, choices });
      else upload(file, choices);
    },
    choose: (choices) => send("Working", { choices }),
    save: (suffix) => send("Saving", { save: suffix }),
  });
  path.onkeydown = ({ key }) => {
    const file = path.value.replace(/^[\s"]+|[\s"]+$/g, ""); // Windows copies a path with its quotes
    if (key === "Enter" && file) form.open(file, file === model.get("_shown").file ? form.choices() : {});
  };
  model.on("msg:custom", ({ id }) => id === awaited && sendNextPiece());
  model.on("change:_shown", show);
  model.get("layout")?.on?.("comm_live_update", () => {
    awaited = undefined;
    show();
  });
  root.prepend(note);
  el.append(root, figure);
  show();
  return () => draw();
}

export default { initialize: ({ model }) => keepInNotebook(model), render };
