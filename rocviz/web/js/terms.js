// Four free counts are too many to tabulate, so the browser works out Python's terms. A test holds it to rocviz/terms.py.
import { CELLS, sumOf } from "./cells.js";
import { amount, share } from "./numbers.js";

const OPERATIONS = {
  "+": (first, second) => first + second,
  "−": (first, second) => first - second,
  "×": (first, second) => first * second,
  "/": (first, second) => first / second,
  "√": Math.sqrt,
};

export function cellsOf({ name, sign, parts }) {
  if (!sign) return CELLS.filter((cell) => cell === name.toLowerCase());
  const sides = parts.map(cellsOf);
  return sign === "+" && sides.every((side) => side.length) ? sides.flat() : [];
}

export function valueOf({ name, sign, parts }, counts, decimals) {
  if (!sign) return counts[name.toLowerCase()] ?? Number(name);
  const result = OPERATIONS[sign](...parts.map((part) => valueOf(part, counts, decimals)));
  return decimals && sign === "/" ? Number(share(result, decimals)) : result;
}

export function written(term, show = ({ name }) => name) {
  if (term.name) return show(term);
  const [first, second] = term.parts.map((part) => written(part, show));
  if (term.sign === "√") return `√(${first})`;
  return term.sign === "+" && /^[TF][PN]$/.test(first) && first === second
    ? `2 ${first}`
    : `${first} ${term.sign} ${second}`;
}

export function worked(formula, counts) {
  const value = valueOf(formula, counts);
  const [top, bottom] = formula.parts;
  const isShareOfCases = cellsOf(top).length && cellsOf(bottom).length;
  const decimals = (isShareOfCases ? valueOf(bottom, counts) : sumOf(counts, CELLS)) <= 100 ? 2 : 3;
  const asPrinted = (places) => valueOf(top, counts, places) / valueOf(bottom, counts, places);
  let places = decimals;
  while (Number.isFinite(value) && places < 8 && share(asPrinted(places), decimals) !== share(value, decimals))
    places += 1;
  const show = (term) => (term.sign === "/" ? share(valueOf(term, counts), places) : amount(valueOf(term, counts)));
  const inNumbers = (side) => (cellsOf(side).length ? show(side) : written(side, show));
  return { top: inNumbers(top), bottom: inNumbers(bottom), result: share(value, decimals) };
}
