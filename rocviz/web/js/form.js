// The report's form, reporting/templates/form.html. Its host, a notebook or the site's page, takes it to Python:
// `host.open(file, choices)` for a File, a name, or "" for the example; `host.choose(choices)`; `host.save(suffix)`.
const FEWEST_WORTH_SHOWING = { sheet: 2, negative: 3 };

function statusOf({ file, cases, summary }) {
  const source = file || "the example file";
  if (!cases) return `Choose the actual class, the positive class and the score in ${source}.`;
  return `Showing ${cases.toLocaleString("en")} cases from ${source}. ${summary}`;
}

export function startForm(form, host) {
  const find = (selector) => form.querySelector(selector);
  const all = (selector) => [...form.querySelectorAll(selector)];
  const { goals, defaults, example } = JSON.parse(form.dataset.form);
  const controls = all("[name]");
  const fieldOf = (control) => control.closest(".field");
  let choices = defaults;
  let menus = {};
  let typing; // the box whose text has not been sent yet

  // A notebook may show the form twice, so the template cannot hold the IDs.
  const id = `form-${Math.random().toString(36).slice(2)}`;
  for (const [n, field] of all(".field").entries()) {
    const [label, control, help] = field.children;
    label.htmlFor = control.id = `${id}-${n}`;
    if (help) control.setAttribute("aria-describedby", (help.id = `${id}-${n}-help`));
    if (field.matches(".takes-cost")) control.setAttribute("list", (find("datalist").id = id));
  }

  function valueOf(control) {
    if (control.type === "checkbox") return control.checked;
    if (control.type === "text") return control.value.trim();
    return control.multiple ? [...control.selectedOptions].map(({ value }) => value) : control.value;
  }

  function fill(list, options, empty) {
    const values = empty ? ["", ...options] : options;
    if (JSON.stringify([...list.options].map(({ value }) => value)) === JSON.stringify(values)) return; // it may be open
    list.replaceChildren(...values.map((value) => new Option(value || empty, value)));
  }

  function isNeeded({ name }) {
    if (name === "rival_kind") return Boolean(choices.rival);
    if (name in FEWEST_WORTH_SHOWING) return menus[name]?.length >= FEWEST_WORTH_SHOWING[name];
    const uses = ({ boxes }) => boxes.includes(name);
    return uses(goals[choices.goal]) || !Object.values(goals).some(uses);
  }

  function showChoices() {
    fill(find("datalist"), menus.actual ?? []);
    for (const control of controls) {
      const value = choices[control.name] ?? "";
      if (control.dataset.empty) fill(control, menus[control.name] ?? [], !control.multiple && control.dataset.empty);
      if (control.type === "checkbox") control.checked = value;
      else if (control.multiple) for (const option of control.options) option.selected = value.includes(option.value);
      else if (control !== typing && control.value !== String(value)) control.value = value;
      fieldOf(control).hidden = !isNeeded(control);
    }
    // A folded option changes the results too, so the fold names those that are set.
    const inUse = all("details [name]").filter(({ name }) => choices[name] && name !== "rival_kind");
    const labels = inUse.map((control) => fieldOf(control).firstElementChild.textContent);
    find(".in-use").textContent = labels.length ? ` (in use: ${labels.join(", ")})` : "";
  }

  function say({ status, problem, beside = "", named = [] }, isBusy = false) {
    find(".state span").textContent = problem ? "" : status;
    find("progress").hidden = !isBusy;
    find(".problem").textContent = problem ? `✗ ${problem}` : "";
    find(".saved").textContent = beside;
    for (const control of controls) control.setAttribute("aria-invalid", named.includes(control.name));
    if (find("details [aria-invalid=true]")) find("details").open = true;
  }

  const allowSaving = (isAllowed) => all(".save button").forEach((button) => (button.disabled = !isAllowed));

  function commit(control) {
    typing = undefined;
    const value = valueOf(control);
    if (control.type === "text" && value === String(choices[control.name] ?? "")) return;
    choices = { ...choices, [control.name]: value };
    if (control.name === "actual") Object.assign(choices, { positive: "", negative: [] });
    showChoices();
    allowSaving(true);
    host.choose(choices);
  }

  // Nothing but the goal is kept from another file.
  function open(file, chosen) {
    if (typing) commit(typing);
    const goal = Object.fromEntries(all(".of-the-goal [name]").map(({ name }) => [name, choices[name]]));
    find(".choices").hidden = true; // which brings the progress up beside the button
    host.open(file, { ...goal, ...chosen });
  }

  function drop(event) {
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer.files.length && !find("fieldset").disabled) open(event.dataTransfer.files[0]);
  }

  for (const control of controls) {
    control.onchange = () => commit(control);
    if (control.type !== "text") continue;
    control.addEventListener("keydown", ({ key }) => key === "Enter" && commit(control));
    control.oninput = () => {
      typing = control;
      allowSaving(true); // this may be what mends a problem
    };
  }
  for (const button of all(".save button")) {
    // Leaving a box changes the page, which could move the button before the click is complete.
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = () => {
      if (typing) commit(typing);
      button.focus();
      host.save(button.value);
    };
  }
  const picker = find("[type=file]");
  picker.onchange = () => {
    if (picker.files.length) open(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again, once it is mended
  };
  find(".choose-file").onclick = () => picker.click();
  find(".use-example").onclick = () => open("", example);
  form.onsubmit = form.ondragover = (event) => event.preventDefault();
  form.ondrop = drop;

  return {
    open,
    drop,
    choices: () => choices,
    busy: (status) => say({ status: `${status}...` }, true),
    // `answer` is what reporting/answers.py gives. The host adds its `file`, a `summary`, and words to go `beside`
    // the Save buttons. A host's own refusal has only a `problem`.
    show(answer, isNews = true) {
      choices = answer.choices ?? choices;
      menus = answer.menus ?? {};
      showChoices();
      find(".choices").hidden = !answer.choices;
      allowSaving(answer.cases || typing);
      say({ ...answer, status: statusOf(answer) });
      if (answer.problem && isNews) find(".problem").scrollIntoView({ block: "nearest" });
    },
  };
}
