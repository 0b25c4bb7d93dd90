// class.html. The files stay in this page's memory: nothing is sent, and nothing is stored.
import { button, html } from "../../../rocviz/web/js/dom.js";
import { download } from "../download.js";
import { onChoice, onDrop } from "./file.js";
import { MOST_FILES, droppedSources, readFiles, sourceOf } from "./gathering.js";
import { gradebook } from "./gradebook.js";
import { hasBegun, heldMisconceptions, questionRows, studentRows } from "./results.js";
import { countAsOne, studentsIn, withOneBrowser, withOneName } from "./students.js";
import { counted, misconceptionsPart, named, questionsPart, savedOn, studentsPart } from "./views.js";

const SAME_NAME = "These files come from different browsers, so each counts as a student.";
const SAME_BROWSER = "Each counts as a student, but one may hold the other's work. Or a student changed their name.";

const root = document.querySelector(".whole-class");
const find = (selector) => root.querySelector(selector);
const course = JSON.parse(root.dataset.course);
const lessons = course.lessons.filter(({ items }) => items.length);
const boxes = lessons.map(() => html("input", { type: "checkbox", onchange: choose }));
const status = find("[role=status]");
let files = [];
let hasChosen = false;
let reading = Promise.resolve();

function choose() {
  hasChosen = true;
  showResults(studentsIn(files).students);
}

function showResults(students) {
  const set = lessons.filter((_, n) => boxes[n].checked);
  const results = find(".results");
  if (!students.length) return results.replaceChildren();
  if (!set.length) return results.replaceChildren(html("p", {}, "Tick at least one lesson."));
  const rows = studentRows(students, set);
  const misconceptions = course.misconceptions.filter(({ lesson }) => set.includes(course.lessons[lesson]));
  const save = button("Save the CSV for the gradebook", () => download(gradebook(rows, set), "class.csv"), "main");
  results.replaceChildren(
    html("p", {}, save),
    misconceptionsPart(heldMisconceptions(students, misconceptions)),
    studentsPart(rows, set),
    questionsPart(questionRows(students, set)),
  );
}

function fileNotes({ students, setAside, merged }) {
  const note = ({ path, problem }) => html("li", {}, html("b", {}, named(path)), `: ${problem}`);
  const origin = (one) => html("p", {}, html("b", {}, named(one.name)), `, ${savedOn(one)}, in `, named(one.path));
  function doubt(group) {
    const join = button("Count them as one student", () => {
      countAsOne(group);
      show();
    });
    return html("li", {}, group.map(origin), join);
  }
  const list = (look, heading, items, about) =>
    items.length ? [html("h2", {}, heading), html("p", {}, about), html("ul", { class: look }, items)] : [];
  return [
    ...list("set-aside", "Set aside", setAside.map(note), "These files do not count."),
    ...list("merged", "Merged", merged.map(note), "These students handed in different work in two files."),
    ...list("doubts", "The same name", withOneName(students).map(doubt), SAME_NAME),
    ...list("doubts", "The same browser", withOneBrowser(students).map(doubt), SAME_BROWSER),
  ];
}

function show() {
  const found = studentsIn(files);
  const { students, setAside } = found;
  const aside = setAside.length ? ` ${counted(setAside.length, "file")} set aside.` : "";
  status.textContent = files.length ? `${counted(students.length, "student")}.${aside}` : "";
  find(".clear").hidden = !files.length;
  find(".file-notes").replaceChildren(...fileNotes(found));
  find(".lessons-set").hidden = !students.length;
  if (!hasChosen) lessons.forEach((lesson, n) => (boxes[n].checked = students.some((one) => hasBegun(one, lesson))));
  showResults(students);
}

async function add(sources) {
  const added = [];
  const isTooMany = (count) => files.length + count > MOST_FILES;
  if (!isTooMany(sources.length))
    for await (const file of readFiles(sources)) {
      status.textContent = `Reading file ${added.push(file)}.`;
      if (isTooMany(added.length)) break;
    }
  const isRefused = isTooMany(Math.max(sources.length, added.length));
  if (!isRefused) files = [...files, ...added];
  show();
  if (isRefused) status.append(` Those files were not added, as the page takes up to ${counted(MOST_FILES, "file")}.`);
}

// One thing at a time, so that files which are dropped during a reading wait their turn.
const inTurn = (action) => (reading = reading.then(action));

function clear() {
  [files, hasChosen] = [[], false];
  show();
}

for (const opener of root.querySelectorAll("[data-opens]"))
  onChoice(opener, find(`#${opener.dataset.opens}`), (chosen) => inTurn(() => add(chosen.map((one) => sourceOf(one)))));
onDrop((dropped) => {
  const sources = droppedSources(dropped); // the browser gives them only during the event
  inTurn(async () => add(await sources));
});
find(".clear").onclick = () => inTurn(clear);
find(".lessons-set").append(
  html(
    "fieldset",
    {},
    html("legend", {}, "Which lessons did you set? Only those that are ticked count, here and in the CSV."),
    lessons.map(({ title }, n) => html("label", {}, boxes[n], title)),
  ),
);
show();
