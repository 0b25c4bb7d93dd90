/* global Reveal, RevealNotes */
Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  controlsTutorial: false,
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});

// A presenter's clicker sends these keys. They turn the slide even while a slider has the focus.
const TURNS = { PageDown: "next", PageUp: "prev" };
addEventListener(
  "keydown",
  (event) => {
    if (!(event.key in TURNS)) return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement.blur();
    Reveal[TURNS[event.key]]();
  },
  true,
);
