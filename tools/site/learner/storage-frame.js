// The script of storage.html, which throughFrame in local-storage.js talks to.
// On a server, any page could frame this one, so it answers only on disk.
import { readEntries, writeEntries } from "./storage-access.js";

if (location.protocol === "file:") {
  let number;
  const answer = () => parent.postMessage({ number, entries: readEntries() }, "*");

  addEventListener("storage", answer);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    writeEntries(data.changes);
    number = data.number;
    answer();
  });
}
