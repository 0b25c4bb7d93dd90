export const GRAIN = 1000; // Python gives a place in thousandths of its plot

export const placeOf = (value, [low, high]) => Math.round((GRAIN * (value - low)) / (high - low));

function live({ name, index, range }, readings) {
  const found = index === undefined ? readings[name] : readings[name][index];
  return range ? [found].flat().map((value) => placeOf(value, range)) : found;
}

// Replace each {by, values} with its entry for the controls' present steps, and each live value with its reading.
export function lookUp(node, steps, readings) {
  if (node === null || typeof node !== "object" || (typeof node[0] === "number" && node.length > 8)) return node;
  const inner = (part) => lookUp(part, steps, readings);
  if (Array.isArray(node)) return node.map(inner);
  if (node.kind === "Live") return live(node, readings);
  if (node.by) return inner(node.by.reduce((values, name) => values[steps[name]], node.values));
  return Object.fromEntries(Object.entries(node).map(([key, part]) => [key, inner(part)]));
}
