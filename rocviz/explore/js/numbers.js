// The same rounding as rocviz/text.py.
export function share(value) {
  if (Number.isNaN(value)) return "undefined";
  const gap = Math.min(Math.abs(value), Math.abs(1 - value));
  const decimals = gap > 1e-9 && gap < 0.0099 ? 1 - Math.floor(Math.log10(gap) + 1e-9) : 2;
  return (Math.floor(value * 10 ** decimals + 0.5 + 1e-9) / 10 ** decimals).toFixed(decimals);
}

const grouping = new Intl.NumberFormat("en-US");

export function amount(value) {
  return grouping.format(value);
}
