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
