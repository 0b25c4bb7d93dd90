// The iframe to copy. Its height depends on its width, which only the page that holds it knows.
import { html } from "../../../rocviz/web/js/dom.js";

// A figure is tallest at one of these widths, where its panels are one above another.
const NARROW_WIDTHS = [300, 450, 600, 700, 800];
const SPARE = 60; // for another typeface, or a longer caption
const FOLLOW_THE_HEIGHT =
  "window.addEventListener('message', (event) => { if (event.source === this.contentWindow) " +
  "this.height = Number(event.data.height) || this.height; }); this.contentWindow.postMessage('height?', '*')";

export function reportHeight() {
  const main = document.querySelector("main");
  const report = () =>
    parent.postMessage({ height: Math.ceil(main.getBoundingClientRect().bottom + scrollY) + 16 }, "*");
  new ResizeObserver(report).observe(main);
  addEventListener("message", ({ source }) => source === parent && report());
}

// `use` gets the greatest height so far, as each hidden copy of this page reports its own.
export function measureTallest(use) {
  const style = "position: fixed; top: 0; left: 0; height: 3000px; border: 0; opacity: 0; pointer-events: none";
  const probes = NARROW_WIDTHS.map((width) => html("iframe", { src: location.href, width, style, inert: "" }));
  let tallest = document.querySelector("main").offsetHeight;
  addEventListener("message", ({ source, data }) => {
    const probe = probes.find(({ contentWindow }) => contentWindow === source);
    if (!probe) return;
    probe.remove();
    tallest = Math.max(tallest, data.height);
    use(tallest + SPARE);
  });
  document.body.append(...probes);
  use(tallest + SPARE);
}

// Where the handler is stripped, as in many learning platforms, `height` stays.
export function frameCode(height) {
  const frame = html("iframe", { src: location.href, title: document.title, width: "100%", height });
  frame.style.border = 0;
  frame.setAttribute("onload", FOLLOW_THE_HEIGHT);
  return frame.outerHTML;
}
