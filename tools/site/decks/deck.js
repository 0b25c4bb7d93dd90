/* global Reveal */
import chart from "../../../rocviz/web/js/chart.js";
import quiz from "../../../rocviz/web/js/quiz.js";
import { mountAll, standIn } from "../../../rocviz/web/js/stand-in.js";
import { fit } from "./fitting.js";
import { bindKeys } from "./keys.js";
import { addNotes } from "./notes.js";
import { followSlides } from "./overview.js";
import { isSpeaker, linkWindows } from "./windows.js";

const models = [];
const link = linkWindows({
  figure: (number, name, value) => models[number].set(name, value),
  slide: (number) => Reveal.slide(number),
  blank: (isBlank) => Reveal.togglePause(isBlank),
});

// It waits until the figures have been drawn at their width on this slide.
const fitSoon = () => requestAnimationFrame(() => requestAnimationFrame(() => fit(Reveal.getCurrentSlide())));

function offerAnotherVote(button, model) {
  button.onclick = () => model.set("choice", null);
  model.on("change:choice", () => {
    button.hidden = model.get("choice") === null;
    fitSoon();
  });
}

mountAll({ chart, quiz }, (kind, state, el) => {
  const model = standIn({ ...state, playing: false });
  const number = models.length;
  models.push(model);
  const set = (name, value) => {
    model.set(name, value);
    link.tell(["figure", number, name], value);
  };
  const shared = { ...model, set };
  if (kind === "quiz") offerAnotherVote(el.closest(".slide-content").querySelector(".vote-again"), shared);
  return shared;
});

followSlides((number) => link.tell(["slide"], number));
for (const event of ["ready", "slidechanged"]) Reveal.on(event, fitSoon);
Reveal.on("slidechanged", () => document.activeElement.blur()); // or a hidden slider would keep the arrows
Reveal.on("paused", () => link.tell(["blank"], true));
Reveal.on("resumed", () => link.tell(["blank"], false));
if (isSpeaker) addNotes();
bindKeys(link.openSpeaker);

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  embedded: isSpeaker,
  hash: !isSpeaker,
  hashOneBasedIndex: true,
  keyboard: false,
  postMessage: false,
  slideNumber: "c/t",
  transition: "none",
  controlsTutorial: false,
  scrollActivationWidth: null,
}).then(() => link.start(Reveal.getIndices().h));
