/* global Reveal */
import chart from "../../../rocviz/web/js/chart.js";
import quiz from "../../../rocviz/web/js/quiz.js";
import { mountAll, standIn } from "../../../rocviz/web/js/stand-in.js";
import { bindKeys } from "./keys.js";
import { addNotes } from "./notes.js";
import { isSpeaker, linkWindows } from "./windows.js";

const models = [];
const link = linkWindows({
  figure: (number, name, value) => models[number].set(name, value),
  slide: (number) => Reveal.slide(number),
  blank: (isBlank) => Reveal.togglePause(isBlank),
});

mountAll({ chart, quiz }, (_, state) => {
  const model = standIn(state);
  const number = models.length;
  models.push(model);
  const set = (name, value) => {
    model.set(name, value);
    link.tell(["figure", number, name], value);
  };
  return { ...model, set };
});

function disableHiddenSlides({ currentSlide }) {
  for (const slide of Reveal.getSlides()) slide.inert = slide !== currentSlide; // Tab must not reach a hidden control
}
Reveal.on("ready", disableHiddenSlides);
Reveal.on("slidechanged", disableHiddenSlides);
Reveal.on("slidechanged", ({ indexh }) => {
  document.activeElement.blur(); // or a hidden slider would keep the arrows
  link.tell(["slide"], indexh);
});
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
