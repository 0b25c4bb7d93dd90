// A number in a box is judged at once, by looking it up among the verdicts that Python's checker gave in advance.
const SIGNS = { "×": "*", x: "*", "÷": "/", "−": "-", "**": "^" };
const PRODUCTS = { "*": (a, b) => a * b, "/": (a, b) => a / b, "//": (a, b) => Math.floor(a / b) };
const TOKEN = /\d+\.?\d*(?:e-?\d+)?|\.\d+|\*\*|\/\/|\S/gi;

// Arithmetic such as "(40 + 145) / 200" or "62.5%". Anything else is NaN.
function valueOf(text) {
  const tokens = (text.match(TOKEN) ?? []).map((token) => SIGNS[token] ?? token);
  const take = (...signs) => signs.includes(tokens[0]) && tokens.shift();
  function single() {
    const isBracketed = take("(");
    const value = isBracketed ? sum() : Number(tokens.shift());
    if (isBracketed && !take(")")) return NaN;
    return take("%") ? value / 100 : value;
  }
  function power() {
    if (take("-")) return -power();
    const base = single();
    return take("^") ? base ** power() : base;
  }
  function product() {
    let value = power();
    for (let sign; (sign = take(...Object.keys(PRODUCTS)));) value = PRODUCTS[sign](value, power());
    return value;
  }
  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-"));) value += sign === "+" ? product() : -product();
    return value;
  }
  const value = sum();
  return tokens.length ? NaN : value;
}

// "5,800" has a thousands mark, and "0,625" a decimal one.
const withoutCommas = (text) =>
  text
    .replace(/(?<![\d.,])[1-9]\d{0,2}([, ]\d{3})+(?![\d,])/g, (number) => number.replace(/\D/g, ""))
    .replace(/(?<=\d),(?=\d)/g, ".");

export const numberIn = (text) => valueOf(withoutCommas(text));

const isClose = (one, other) => Math.abs(one - other) <= 1e-12 + 1e-9 * Math.abs(other);
const fits = (value, accepted) => accepted.some((other) => isClose(value, other));

// `texts` has an entry for each box. The first of `known` is the right answer.
export function checkNumbers(texts, known) {
  if (texts.some((text) => !text.trim())) return { status: "not attempted", message: "Type your answer first." };
  const values = texts.map(numberIn);
  if (!values.every(Number.isFinite))
    return { status: "not run", message: "Type a number such as `0.75`, or a sum such as `3/4`." };
  const found = known.find(({ parts }) => parts.every((accepted, n) => fits(values[n], accepted)));
  const dropsDecimals = (text, n) => numberIn(text.replaceAll("//", "/")) !== values[n];
  if (found !== known[0] && texts.some(dropsDecimals))
    return { status: "wrong", message: "The operator `//` drops the decimals, so divide with `/`." };
  if (found) return { status: found === known[0] ? "right" : "wrong", message: found.message };
  const faults = values.flatMap((value, n) => {
    const accepted = known[0].parts[n];
    const shown = Number(value.toPrecision(10));
    return fits(value, accepted) ? [] : `\`${shown}\` is too ${value > accepted[0] ? "high" : "low"}.`;
  });
  return { status: "wrong", message: `${faults.join(" ")} Try the hint.` };
}
