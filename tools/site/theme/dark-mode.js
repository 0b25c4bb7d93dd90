// The reader's choice of light or dark, which outweighs the system's.
import { attempt } from "../learner/storage-access.js";

const THEME = "rocviz-theme";

export function applyTheme() {
  const theme = attempt(() => localStorage.getItem(THEME));
  if (theme) document.documentElement.dataset.theme = theme;
}

export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  attempt(() => localStorage.setItem(THEME, dataset.theme));
}
