// The keys in the teacher's guide. They are heard before any figure hears them.
/* global Reveal */
import { leaveOverviewUnchanged } from "./overview.js";

const SCROLLING = ["ArrowUp", "ArrowDown", "Home", "End", " "];
const NEEDS_ARROWS = ".present :is(input, .grip)";
const NEEDS_SPACE = ".present :is(button, summary):focus-visible";

function releaseFocus() {
  if (Reveal.isOverview()) leaveOverviewUnchanged();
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
    c: () => Reveal.getCurrentSlide().querySelector(".vote-again")?.click(),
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
    if (target.closest(".presenter-notes") && SCROLLING.includes(key)) return;
    if (key === " ") return !target.matches(NEEDS_SPACE) && next;
    if (key === "Enter") return Reveal.isOverview() && (() => Reveal.toggleOverview(false));
    const isNeeded = target.matches(NEEDS_ARROWS) && !Reveal.isOverview();
    return always[key.toLowerCase()] ?? (!isNeeded && unlessNeeded[key.toLowerCase()]);
  }
  // A button that was clicked must not be pressed again by the space bar. A player's hands the arrows to its slider.
  addEventListener("click", ({ detail, target }) => {
    if (!detail) return;
    target.closest("button")?.blur();
    target.closest(".player")?.closest(".control").querySelector("input").focus({ preventScroll: true });
  });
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
