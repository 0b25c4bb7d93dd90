// What a pointer, a finger or the keys do on a plot.
import { html, svg } from "./dom.js";
import { GRAIN } from "./lookup.js";

// The slider sits right over the plot's axis. Its thumb stops half its width short of each end.
export function putSliderOver(slot, control) {
  slot.element.prepend(control.element);
  control.element.classList.add("over-plot");
  slot.alignSlider = () => {
    const { frame } = slot;
    control.input.style.margin = `0 ${(frame.width - frame.x(GRAIN) - 8) / 14}em 0 ${(frame.x(0) - 8) / 14}em`;
  };
}

// Dragging across the plot moves the slider too.
export function makeDraggable({ picture }, control) {
  const axis = () => picture.querySelector(".frame").getBoundingClientRect();
  const follow = ({ clientX }) => control.moveTo((clientX - axis().left) / axis().width);
  picture.classList.add("draggable");
  let start, isDragging;
  picture.onpointerdown = (event) => {
    picture.setPointerCapture(event.pointerId);
    [start, isDragging] = [event, event.pointerType !== "touch"]; // a finger may only be starting to scroll
    if (isDragging) follow(event);
  };
  picture.onpointermove = (event) => {
    if (!picture.hasPointerCapture(event.pointerId)) return;
    isDragging ||= Math.abs(event.clientX - start.clientX) > 6 + Math.abs(event.clientY - start.clientY);
    if (isDragging) follow(event);
  };
  picture.onpointerup = (event) => {
    follow(event);
    setTimeout(() => control.input.focus({ preventScroll: true })); // once the click has had its say
  };
  picture.onmousedown = (event) => event.preventDefault();
  picture.onlostpointercapture = control.save;
}

// `tips` are points of the picture, each with something to say.
export function showTips(picture, tips) {
  const ring = svg("circle", { r: 0, class: "tip-ring" });
  const words = html("p", { class: "tip", role: "status" });
  let shown = -1;
  function show(number) {
    shown = number;
    const { x = 0, y = 0, text = "" } = tips[number] ?? {};
    for (const [name, value] of Object.entries({ cx: x, cy: y, r: text ? 6 : 0 })) ring.setAttribute(name, value);
    words.textContent = text;
    words.classList.toggle("low", y < picture.viewBox.baseVal.height / 3);
  }
  picture.onpointerdown = picture.onpointermove = ({ clientX, clientY }) => {
    const box = picture.getBoundingClientRect();
    const scale = picture.viewBox.baseVal.width / box.width;
    const distances = tips.map(({ x, y }) =>
      Math.hypot(x - (clientX - box.left) * scale, y - (clientY - box.top) * scale),
    );
    show(distances.indexOf(Math.min(...distances)));
  };
  picture.onpointerleave = ({ pointerType }) => pointerType === "mouse" && show(-1);
  picture.onfocus = () => show(Math.max(shown, 0));
  picture.onblur = () => show(-1);
  picture.onkeydown = (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") show(-1);
    if (!way || picture.closest(".reveal")) return; // in a deck, the arrows turn the slide
    event.preventDefault();
    show(Math.min(Math.max(shown + way, 0), tips.length - 1));
  };
  picture.setAttribute("tabindex", 0);
  picture.append(ring);
  return words;
}
