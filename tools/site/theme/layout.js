// What every page has around its content.
/* global SphinxHighlight, _highlightText */
import { attempt } from "../learner/storage-access.js";

const THEME = "rocviz-theme";

export function applyTheme() {
  const theme = attempt(() => localStorage.getItem(THEME));
  if (theme) document.documentElement.dataset.theme = theme;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  attempt(() => localStorage.setItem(THEME, dataset.theme));
}

// Whatever scrolls sideways must be reachable by keyboard.
function markScrollers() {
  for (const box of document.querySelectorAll("article :is(pre, .table-wrapper, .formula, .output)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

// After a search, Sphinx marks the words everywhere, which would break figures. This keeps it to the prose.
export function keepHighlightsToProse() {
  SphinxHighlight.highlightSearchWords = () => {
    const words = attempt(() => localStorage.getItem("sphinx_highlight_terms")) ?? "";
    attempt(() => localStorage.removeItem("sphinx_highlight_terms"));
    for (const prose of document.querySelectorAll("article section > :is(p, ul, ol, blockquote)")) {
      if (prose.querySelector("math")) continue;
      for (const word of words.toLowerCase().match(/\S+/g) ?? []) _highlightText(prose, word, "highlighted");
    }
  };
}

export function furnish() {
  const contents = document.querySelector(".contents-menu");
  document.querySelector(".switch-theme").onclick = switchTheme;
  addEventListener("keydown", ({ key }) => key === "Escape" && (contents.open = false));
  addEventListener("click", ({ target }) => contents.contains(target) || (contents.open = false));
  for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.setAttribute("aria-level", 2);
  for (const event of ["load", "resize", "toggle", "click"]) addEventListener(event, markScrollers, event === "toggle");
}
