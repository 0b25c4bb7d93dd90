import { button, html, widgetRoot } from "./dom.js";
import { keepInNotebook, restartNote } from "./notebook.js";

const PIECE = 2 ** 20; // bytes; Jupyter silently drops a message of over 10 MB

function render({ model, el }) {
  const input = html("input", { type: "file", hidden: "" });
  const status = html("span", { role: "status" });
  const note = restartNote(model, "This form needs Python, which has restarted. To get your file and choices back");
  let file;

  async function send(start) {
    status.textContent = start < file.size ? ` Sending ${file.name}: ${Math.floor((100 * start) / file.size)}%` : "";
    const piece = await file.slice(start, start + PIECE).arrayBuffer();
    model.send({ name: file.name, size: file.size, start }, undefined, [piece]);
  }

  input.onchange = () => {
    [file] = input.files;
    input.value = ""; // so that the same file can be chosen again
    if (file) send(0);
  };
  model.on("msg:custom", ({ next }) => (file && next ? send(next) : (status.textContent = "")));
  const onclick = () => (note.textContent ? (status.textContent = " Run this cell again first.") : input.click());
  const root = widgetRoot("upload");
  root.append(button("Upload", onclick), input, status);
  el.append(root, note);
}

export default { initialize: ({ model }) => keepInNotebook(model), render };
