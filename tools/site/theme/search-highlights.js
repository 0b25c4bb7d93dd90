// After a search, Sphinx marks the words everywhere, which would break figures. This keeps it to the prose.
/* global SphinxHighlight, _highlightText */
import { attempt } from "../learner/storage-access.js";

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
