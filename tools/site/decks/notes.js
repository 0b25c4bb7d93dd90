// Beside the slide, the speaker sees its notes, what comes next, and the time.
/* global Reveal */
import { html } from "../../../rocviz/web/js/dom.js";

export function addNotes() {
  const notes = html("div", { class: "presenter-notes", tabindex: 0 });
  const nextSlide = html("p");
  let began = Date.now();
  const clock = html("button", { type: "button", title: "Start again from 0", onclick: () => (began = Date.now()) });
  function tick() {
    const seconds = Math.floor((Date.now() - began) / 1000);
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
  function show() {
    const slide = Reveal.getCurrentSlide();
    const next = slide.nextElementSibling;
    notes.replaceChildren(...slide.querySelector(".notes").cloneNode(true).childNodes);
    notes.scrollTop = 0;
    const words = next?.querySelector(".ask, .lead, .says, .body p, .body li")?.textContent ?? "";
    nextSlide.replaceChildren(
      html("b", {}, next ? `Next: ${next.querySelector("h1, h2").textContent}. ` : "The end."),
      words,
    );
  }
  document.documentElement.classList.add("speaker");
  document.body.append(html("div", { class: "next-slide" }, clock, nextSlide), notes);
  for (const event of ["ready", "slidechanged"]) Reveal.on(event, show);
  setInterval(tick, 500);
  tick();
}
