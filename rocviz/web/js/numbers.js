// The same rounding as rocviz/text.py.
export function share(value, usual = 2) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "undefined" : "∞";
  const gap = Math.min(Math.abs(value), Math.abs(1 - value));
  const lostBelow = usual > 2 && value > 0.5 ? 0.5 : 0.99;
  const decimals = gap > 1e-9 && gap < lostBelow * 10 ** -usual ? 1 - Math.floor(Math.log10(gap) + 1e-9) : usual;
  return (Math.floor(value * 10 ** decimals + 0.5 + 1e-9) / 10 ** decimals).toFixed(decimals);
}

const grouping = new Intl.NumberFormat("en-US");

export function amount(value) {
  return Math.abs(value) > 2 ** 53 ? value.toExponential(5) : grouping.format(value);
}

export const within = (value, low, high) => Math.max(low, Math.min(high, value));

// The index of the nearest.
export function nearest(values, target) {
  let best = 0;
  values.forEach((value, index) => {
    if (Math.abs(value - target) < Math.abs(values[best] - target)) best = index;
  });
  return best;
}
