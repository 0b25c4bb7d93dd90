// A file is dropped, its columns are chosen, and Python in a worker writes the report.
import chart from "../../../rocviz/web/js/chart.js";
import { mountAll } from "../../../rocviz/web/js/stand-in.js";
import { hasPython, requestReport } from "../python/python.js";
import { formOf } from "./form.js";

const NO_PYTHON = "This copy of the site was built without Python. Install rocviz, and run its report command.";

export function startYourScores(root) {
  const find = (selector) => root.querySelector(selector);
  const form = formOf(find("form"), JSON.parse(root.dataset.boxes));
  let file, latest; // `file` is null for the example, and undefined if there is none

  function say(status, isBusy = false) {
    find("[role=status]").textContent = status;
    find("progress").hidden = !isBusy;
  }

  // What was on show goes first, so that it can never pass for the new results.
  function clear() {
    latest = undefined;
    find(".result").replaceChildren();
    find(".problem").textContent = "";
    find(".save-links").hidden = true;
    say("");
  }

  function show({ menus = [], problem, body, page, json }) {
    form.offer(menus);
    const name = file?.name ?? "the example file";
    say(problem ? "" : body ? `The report on ${name} is below.` : `Choose Actual, Score and Positive for ${name}.`);
    if (problem) find(".problem").textContent = `✗ ${form.worded(problem)}`;
    if (!body) return;
    find(".result").innerHTML = body;
    mountAll({ chart });
    for (const [n, link] of root.querySelectorAll(".save-links a").entries()) {
      URL.revokeObjectURL(link.href);
      link.href = URL.createObjectURL(new Blob([[page, json][n]], { type: ["text/html", "application/json"][n] }));
    }
    find(".save-links").hidden = false;
  }

  async function update(choices = form.choices()) {
    clear();
    if (file === undefined) return;
    const mine = (latest = {});
    const isWanted = () => latest === mine;
    say("Starting Python...", true);
    const found = await requestReport(file, choices, isWanted, (step) => isWanted() && say(`${step}...`, true));
    if (!isWanted()) return;
    for (const menu of found.menus ?? []) menu[2] = choices[menu[0]] || menu[2];
    show(found);
  }

  function open(chosen, choices = {}) {
    const most = Number(root.dataset.most);
    const tooLarge = `This page takes files of up to ${most / 1e6} MB. Save only the columns that you need, or install rocviz and run its report command.`;
    const refusal = !hasPython() ? NO_PYTHON : chosen?.size > most ? tooLarge : "";
    file = refusal ? undefined : chosen;
    form.startAgain();
    find(".choices").hidden = Boolean(refusal);
    update({ ...form.choices(), ...choices });
    if (refusal) show({ problem: [refusal] });
  }

  find("form").addEventListener("submit", (event) => event.preventDefault());
  find("form").addEventListener("change", ({ target }) => {
    if (target.type !== "file") return update();
    if (target.files.length) open(target.files[0]);
    target.value = ""; // so that the same file can be chosen again, once it is mended
  });
  find(".try-example").addEventListener("click", () => open(null, JSON.parse(root.dataset.example)));
  // A file dropped just beside the box would otherwise replace the page.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
  });
  // Python comes now, so that nothing is fetched once there is a file. A look at the example loads its modules.
  if (hasPython()) requestReport(null, {}).then(({ problem }) => root.classList.toggle("ready", !problem));
}
