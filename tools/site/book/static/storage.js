// The other end of throughHub in js/storage.js. On a server, any page could frame this, so it answers only on disk.
if (location.protocol === "file:") {
  addEventListener("message", ({ source, data: [name, text] }) => {
    if (source !== parent) return;
    if (text) localStorage.setItem(name, text);
    else localStorage.removeItem(name);
  });
  try {
    parent.postMessage(Object.entries(localStorage), "*");
  } catch {
    parent.postMessage(undefined, "*");
  }
}
