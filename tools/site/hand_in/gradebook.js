// The class's results as a CSV file, with a row for each student.

// The twin of _as_text in the handouts: a spreadsheet takes "=1+1" for a formula and "007" for a number.
const VALUE_IN_WORDS = /^(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*[ /-]?\d+)$/i;
const asText = (text) => (/^[\p{L}]/u.test(text) && !VALUE_IN_WORDS.test(text) ? text : `'${text}`);
const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;

// Rounded down, so that only a student who has done everything gets 100.
export const percentDone = ({ done, outOf }) => Math.floor((100 * done) / outOf);

export function gradebook(rows, lessons) {
  const headings = [
    "Name",
    "Percent done",
    "Done",
    "Out of",
    ...lessons.map(({ title, items }) => asText(`Done in ${title} (out of ${items.length})`)),
    "Right at the first try",
    "Wrong at the first try",
    "First try unknown",
    "Review questions answered",
    "Saved at",
    "File",
  ];
  const lines = rows.map((row) => [
    asText(row.student.name),
    percentDone(row),
    row.done,
    row.outOf,
    ...row.each,
    row.right,
    row.wrong,
    row.unknown,
    row.reviewed,
    new Date(row.student.savedAt).toISOString(),
    asText(row.student.path),
  ]);
  const text = [headings, ...lines].map((cells) => `${cells.map(quoted)}\r\n`).join("");
  return new Blob(["\ufeff", text], { type: "text/csv" }); // the mark tells Excel that it is UTF-8
}
