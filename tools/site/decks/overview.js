// Looking through the overview is private: the other window hears only of the slide that is chosen in the end.
/* global Reveal */
let openedAt;

export function leaveOverviewUnchanged() {
  Reveal.slide(openedAt);
  Reveal.toggleOverview(false);
}

export function followSlides(tell) {
  function changed() {
    const isShown = (slide) => slide === Reveal.getCurrentSlide() && !Reveal.isOverview();
    // Tab must not reach a hidden control, and a click on a thumbnail must not answer its quiz.
    for (const slide of Reveal.getSlides()) slide.querySelector(".slide-content").inert = !isShown(slide);
    if (!Reveal.isOverview()) tell(Reveal.getIndices().h);
  }
  Reveal.on("overviewshown", ({ indexh }) => (openedAt = indexh));
  for (const event of ["ready", "slidechanged", "overviewshown", "overviewhidden"]) Reveal.on(event, changed);
}
