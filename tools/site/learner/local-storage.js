// The page's copy of localStorage, which follows what other tabs write.
import { readEntries, writeEntries } from "./storage-access.js";

const FRAME_URL = new URL("storage.html", document.currentScript.src);

// There are two ways to reach the storage. Each gives a function that writes changes. `hear` gets all the entries
// after that, and whenever another tab writes; or nothing, if storage is refused.
function directly(hear) {
  const read = () => hear(readEntries());
  addEventListener("storage", read);
  return (changes) => {
    writeEntries(changes);
    read();
  };
}

// Firefox gives each file on a disk its own storage, so there all pages use that of one hidden page.
function throughFrame(hear) {
  const frame = Object.assign(document.createElement("iframe"), { src: FRAME_URL, hidden: true });
  const loaded = new Promise((resolve) => (frame.onload = resolve));
  const waiting = [];
  let sent = 0;
  addEventListener("message", ({ source, data }) => {
    // An answer from before the latest write would undo it.
    if (source !== frame.contentWindow || data.number !== sent) return;
    for (const resolve of waiting.splice(0)) resolve();
    hear(data.entries);
  });
  document.body.append(frame);
  return (changes) => {
    const message = { changes, number: ++sent };
    loaded.then(() => frame.contentWindow.postMessage(message, "*"));
    return new Promise((resolve) => waiting.push(resolve));
  };
}

export function withLocalStorage(use) {
  const texts = new Map();
  const watchers = [];
  let lastRead;

  function take(changes, isFromElsewhere) {
    const news = changes.filter(([name, text]) => texts.get(name) !== text);
    for (const [name, text] of news) {
      if (text) texts.set(name, text);
      else texts.delete(name);
    }
    const names = news.map(([name]) => name);
    for (const watcher of watchers) watcher(names, isFromElsewhere);
  }

  function write(changes) {
    take(changes, false);
    return send(changes);
  }

  // Only what differs from the last reading is taken, so that an answer which could not be saved stays in the page.
  function hear(entries) {
    const before = lastRead;
    const now = new Map(entries);
    lastRead = now;
    const names = new Set([...(before?.keys() ?? []), ...now.keys()]);
    const changed = [...names].filter((name) => before?.get(name) !== now.get(name));
    take(
      changed.map((name) => [name, now.get(name)]),
      true,
    );
    const isSaved = (name) => lastRead.get(name) === texts.get(name);
    if (!before) use({ isKept: Boolean(entries), texts, write, isSaved, watch: (watcher) => watchers.push(watcher) });
  }

  const needsFrame = location.protocol === "file:" && navigator.userAgent.includes("Firefox");
  const send = (needsFrame ? throughFrame : directly)(hear);
  // A page hears nothing while it waits in the back-forward cache, or while a phone has frozen its tab.
  for (const event of ["pageshow", "visibilitychange", "focus"]) addEventListener(event, () => send([]));
  send([]);
}
