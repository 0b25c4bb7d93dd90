// The three parts of a class's results. Whatever came from a file is shown as text.
import { html, withCode } from "../../../rocviz/web/js/dom.js";
import { atTheBelief } from "../learner/review-result.js";
import { percentDone } from "./gradebook.js";

const MOST_TIED = 2;
const TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const named = (text) => html("bdi", {}, text);
export const savedOn = ({ savedAt }) => TIME.format(savedAt);

// The page keeps nothing, so a link must not replace it.
const link = (href, ...text) => html("a", { href, target: "_blank" }, ...text);
const small = (text) => text && html("small", {}, text);
const part = (look, heading, ...inside) =>
  html("details", { class: look, open: "" }, html("summary", {}, html("h2", {}, heading)), ...inside);

function table(name, headings, rows) {
  const row = ([first, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      cells.map((cell) => html("td", {}, cell)),
    );
  const head = html(
    "tr",
    {},
    headings.map((heading) => html("th", { scope: "col" }, heading)),
  );
  const whole = html("table", { class: "docutils" }, html("thead", {}, head), html("tbody", {}, rows.map(row)));
  return html("div", { class: "table-wrapper", tabindex: 0, role: "region", "aria-label": name }, whole);
}

function misconceptionItem({ misconception: { belief, truth, figure, section }, asked, holders }) {
  const inReview = holders.filter(({ isFromReview }) => isFromReview).length;
  const places = [
    inReview && `${inReview} gave this answer in the review.`,
    inReview < holders.length && `${holders.length - inReview} gave it in a lesson, with no review of it since.`,
  ];
  return html(
    "li",
    {},
    html("b", {}, `“${belief}”`),
    html(
      "p",
      { class: "held" },
      `Held by ${holders.length} of ${counted(asked, "student")} who answered a question on it`,
    ),
    html("p", {}, truth),
    html(
      "p",
      { class: "actions" },
      figure && link(figure, "Show the figure"),
      link(atTheBelief(section.address, belief), `Read “${section.heading}”`),
    ),
    html(
      "details",
      {},
      html("summary", {}, "Who holds it"),
      html("p", {}, places.filter(Boolean).join(" ")),
      html(
        "p",
        {},
        holders.map(({ student }, n) => [n ? "; " : "", named(student.name)]),
      ),
    ),
  );
}

export function misconceptionsPart(held) {
  const none = "No student's latest answer follows from one of the common mistakes in these lessons.";
  const list = html("ul", { class: "beliefs believes" }, held.map(misconceptionItem));
  return part("misconceptions", "Misconceptions that the class still holds", held.length ? list : html("p", {}, none));
}

function firstTries({ right, wrong, unknown }, shown) {
  if (!right && !wrong) return unknown ? ["Unknown", small(`${unknown} not recorded`)] : "No answers";
  return [shown, small(unknown > 0 && `${unknown} more unknown`)];
}

export function studentsPart(rows, lessons) {
  const titles = lessons.map(({ title, items }) => [title, small(`out of ${items.length}`)]);
  const cells = rows.map((row) => [
    named(row.student.name),
    `${percentDone(row)}%`,
    firstTries(row, `${row.right} of ${row.right + row.wrong}`),
    ...row.each,
    row.reviewed,
    savedOn(row.student),
  ]);
  const about = "A quiz or an exercise is done once it is right, at any try. A task is done once it is ticked.";
  const headings = ["Student", "Done", "Right at the first try", ...titles, "Review questions", "Saved on"];
  return part("students", "Who has done what", html("p", {}, about), table("Students", headings, cells));
}

function wrongAnswers({ count, texts }) {
  const more = texts.length > MOST_TIED && small(`${texts.length - MOST_TIED} more, just as common`);
  const shown = (text) => html("p", {}, withCode(text), small(counted(count, "student")));
  return [texts.slice(0, MOST_TIED).map(shown), more];
}

export function questionsPart(rows) {
  const cells = rows.map((row) => {
    const { question, right, wrong } = row;
    const share = `${Math.floor((100 * right) / (right + wrong))}%`;
    return [
      [link(question.address, withCode(question.ask)), small(question.lesson)],
      firstTries(row, [share, small(`${right} of ${right + wrong}`)]),
      wrongAnswers(row.commonest),
    ];
  });
  const headings = ["Question", "Right at the first try", "Commonest wrong answer"];
  return part("questions", "The questions, hardest first", table("Questions", headings, cells));
}
