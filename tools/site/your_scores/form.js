// The menus and boxes of your-scores.html.
const FROM_THE_FILE = ["sheet", "actual", "score", "rival", "count", "positive", "negative"];
const FEWEST_WORTH_SHOWING = { sheet: 2, negative: 3 };
const EMPTY = { rival: "Nothing", count: "One" };

export function formOf(form, boxesOfGoal) {
  const offered = {};
  const field = (name) => form.elements[name];
  const reveal = (name, isShown) => (field(name).closest("label").hidden = !isShown);

  function valueOf(control) {
    if (control.type === "checkbox") return control.checked;
    return control.multiple ? [...control.selectedOptions].map(({ value }) => value) : control.value;
  }

  function fill(name, options, chosen) {
    if (offered[name] === JSON.stringify(options)) return; // refilling would close a menu that is open
    offered[name] = JSON.stringify(options);
    const isNeeded = options.length >= (FEWEST_WORTH_SHOWING[name] ?? 0);
    const isChosen = (option) => isNeeded && [chosen].flat().includes(option);
    const empty = field(name).multiple ? [] : [new Option(EMPTY[name] ?? "Choose...", "")];
    field(name).replaceChildren(...empty, ...options.map((one) => new Option(one, one, false, isChosen(one))));
    reveal(name, isNeeded);
  }

  function showGoal() {
    for (const name of Object.values(boxesOfGoal).flat()) reveal(name, boxesOfGoal[field("goal").value].includes(name));
  }

  // An error points to a control by its label, and that control must then be in view.
  function named({ name, value }) {
    if (name === "predicted") return "“Predicted labels”";
    const fold = field(name).closest("details");
    if (fold) fold.open = true;
    const setting = typeof value === "string" && name !== "encoding" ? ` set to “${value}”` : "";
    return `“${field(name).getAttribute("aria-label")}”${setting}`;
  }

  field("goal").addEventListener("change", showGoal);
  for (const name of ["actual", "sheet"])
    field(name).addEventListener("change", () => ["positive", "negative"].forEach((menu) => fill(menu, [])));
  showGoal();
  return {
    choices: () =>
      Object.fromEntries([...form.querySelectorAll("[name]")].map((control) => [control.name, valueOf(control)])),
    offer: (menus) => menus.forEach((menu) => fill(...menu)),
    worded: (parts) => parts.map((part) => (typeof part === "string" ? part : named(part))).join(""),
    // Nothing but the goal is kept from another file.
    startAgain() {
      for (const name of FROM_THE_FILE) fill(name, []);
      for (const name of ["kind", "prevalence", "decimal", "encoding"]) field(name).value = "";
      field("drop_missing").checked = false;
    },
  };
}
