// The keys in the teacher's guide. They are heard before any figure hears them.
/* global Reveal */
const NEEDS_ARROWS = ".present :is(input, .grip)";
const NEEDS_SPACE = ".present :is(button, summary):focus-visible";

function releaseFocus() {
  if (Reveal.isOverview()) Reveal.toggleOverview(false);
  else if (Reveal.isPaused()) Reveal.togglePause(false);
  document.activeElement.blur();
}

const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

export function bindKeys(openSpeaker) {
  const next = () => Reveal.next();
  const back = () => Reveal.prev();
  const always = {
    pagedown: next,
    pageup: back,
    s: openSpeaker,
    f: toggleFullScreen,
    o: () => Reveal.toggleOverview(),
    b: () => Reveal.togglePause(),
    ".": () => Reveal.togglePause(), // what a clicker's blank button sends
    escape: releaseFocus,
  };
  const unlessNeeded = {
    arrowright: next,
    arrowdown: next,
    arrowleft: back,
    arrowup: back,
    home: () => Reveal.slide(0),
    end: () => Reveal.slide(Reveal.getTotalSlides() - 1),
  };
  function actionFor({ key, target }) {
    if (key === " ") return !target.matches(NEEDS_SPACE) && next;
    if (key === "Enter") return Reveal.isOverview() && releaseFocus;
    const isNeeded = target.matches(NEEDS_ARROWS) && !Reveal.isOverview();
    return always[key.toLowerCase()] ?? (!isNeeded && unlessNeeded[key.toLowerCase()]);
  }
  // A button that was clicked must not be pressed again by the space bar.
  addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
  addEventListener(
    "keydown",
    (event) => {
      const action = !event.ctrlKey && !event.metaKey && !event.altKey && actionFor(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
    true,
  );
}
