// The other end of throughHub in local-storage.js. On a server, any page could frame this, so it answers only on disk.
if (location.protocol === "file:") {
  let number;

  function attempt(action) {
    try {
      return action();
    } catch {
      return undefined; // storage is refused or full
    }
  }
  const answer = () => parent.postMessage({ number, entries: attempt(() => Object.entries(localStorage)) }, "*");

  addEventListener("storage", answer);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    for (const [name, text] of data.changes)
      attempt(() => (text ? localStorage.setItem(name, text) : localStorage.removeItem(name)));
    number = data.number;
    answer();
  });
}
