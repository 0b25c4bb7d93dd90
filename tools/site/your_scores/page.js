// The package's form, answered by Python in a worker.
import chart from "../../../rocviz/web/js/chart.js";
import { startForm } from "../../../rocviz/web/js/form.js";
import { mountAll } from "../../../rocviz/web/js/stand-in.js";
import { download } from "../download.js";
import { hasPython, requestReport } from "../python/python.js";

const NO_PYTHON = "This copy of the site was built without Python. Install rocviz, and run its report command.";
const TYPES = { html: "text/html", json: "application/json" };

export function startYourScores(root) {
  const result = root.querySelector(".result");
  const most = Number(root.dataset.most);
  const tooLarge = `This page takes files of up to ${most / 1e6} MB. Save only the columns that you need, or install rocviz and run its report command.`;
  let file, latest; // `file` is "" for the example, and `latest` is the promise of an answer

  async function choose(choices) {
    const isWanted = () => latest === mine;
    const problem = !hasPython() ? NO_PYTHON : file.size > most && tooLarge;
    const onStep = (step) => isWanted() && form.busy(step);
    const mine = (latest = problem ? { problem } : requestReport(file, choices, isWanted, onStep));
    result.classList.add("stale"); // so that it can never pass for the new results
    form.busy(root.matches(".ready") ? "Working" : "Starting Python");
    const answer = await mine;
    if (!isWanted()) return;
    result.innerHTML = answer.body ?? "";
    result.classList.remove("stale");
    mountAll({ chart });
    form.show(answer);
  }

  async function save(suffix) {
    const { files } = await latest;
    if (files) download(new Blob([files[suffix]], { type: TYPES[suffix] }), `report.${suffix}`);
  }

  function open(chosen, choices) {
    file = chosen;
    choose(choices);
  }

  const form = startForm(root.querySelector("form"), { open, choose, save });
  // A file dropped just beside the form would otherwise replace the page.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", form.drop);
  // Python comes now, so that nothing is fetched once there is a file. A look at the example loads its modules.
  if (hasPython()) requestReport("", {}).then(({ problem }) => root.classList.toggle("ready", !problem));
}
