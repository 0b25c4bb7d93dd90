// Whatever scrolls sideways must be reachable by keyboard.
function markScrollers() {
  for (const box of document.querySelectorAll("article :is(pre, .table-wrapper, .formula, .output)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
addEventListener("load", markScrollers);
addEventListener("resize", markScrollers);

// The theme's menu and contents buttons are labels, which keys cannot press by themselves.
addEventListener("DOMContentLoaded", () => {
  for (const label of document.querySelectorAll("label.nav-overlay-icon, label.toc-overlay-icon")) {
    label.tabIndex = 0;
    label.addEventListener("keydown", (event) => event.key === "Enter" && label.click());
  }
});

// Sphinx calls its captions headings, but gives them no level.
addEventListener("DOMContentLoaded", () => {
  for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.ariaLevel = 2;
});

// After a search, Sphinx marks the words everywhere, which would break figures. This keeps it to the prose.
/* global SphinxHighlight, _highlightText */
SphinxHighlight.highlightSearchWords = () => {
  const words = localStorage.getItem("sphinx_highlight_terms")?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  localStorage.removeItem("sphinx_highlight_terms");
  for (const prose of document.querySelectorAll("article section > :is(p, ul, ol, blockquote):not(:has(math))"))
    for (const word of words) _highlightText(prose, word, "highlighted");
};
