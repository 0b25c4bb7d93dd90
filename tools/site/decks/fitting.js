// A slide that is too long is drawn smaller, so that nothing runs off the screen.
const SMALLEST = 0.3;

export function fit(slide) {
  const content = slide.querySelector(".slide-content");
  const body = content.querySelector(".body");
  const overflows = () => body.scrollHeight > body.clientHeight + 8 || body.scrollWidth > body.clientWidth + 8;
  content.style.removeProperty("--scale");
  for (let scale = 0.95; scale >= SMALLEST && overflows(); scale -= 0.05) content.style.setProperty("--scale", scale);
}
