// Saving what a page has made as a file.
import { html } from "../../rocviz/web/js/dom.js";

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
