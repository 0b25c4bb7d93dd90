// From disk, a browser ignores a link's wish to download, and shows a notebook as raw JSON. It does save what a script
// has made, so each such file is in a script too.
const COPIES = new URL("copies/", document.currentScript.src);

function save(link) {
  const name = link.pathname.split("/").at(-1);
  const script = Object.assign(document.createElement("script"), { src: `${COPIES}${name}.js` });
  script.onload = () => {
    const bytes = Uint8Array.from(atob(script.content), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
    script.remove();
  };
  script.onerror = () => location.assign(link.href);
  document.head.append(script);
}

export function saveFromDisk() {
  if (location.protocol !== "file:") return;
  for (const link of document.querySelectorAll("a[download][href^='notebooks/']"))
    link.onclick = (event) => {
      event.preventDefault();
      save(link);
    };
}
