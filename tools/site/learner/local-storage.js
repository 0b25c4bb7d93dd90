// The page's copy of localStorage, which follows what other tabs write.
const HUB = new URL("storage.html", document.currentScript.src);

// Storage may be refused or full. The page then remembers until it is closed.
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// There are two ways to reach the storage. Each gives a function that writes [name, text] pairs, where no text removes
// the name. `hear` gets all the entries after that, and whenever another tab writes; or nothing, if storage is refused.
function directly(hear) {
  const read = () => hear(attempt(() => Object.entries(localStorage)));
  addEventListener("storage", read);
  return (changes) => {
    for (const [name, text] of changes)
      attempt(() => (text ? localStorage.setItem(name, text) : localStorage.removeItem(name)));
    read();
  };
}

// Firefox gives each file on a disk its own storage, so there all pages use that of one hidden page.
function throughHub(hear) {
  const hub = Object.assign(document.createElement("iframe"), { src: HUB, hidden: true });
  const loaded = new Promise((resolve) => (hub.onload = resolve));
  const waiting = [];
  let sent = 0;
  addEventListener("message", ({ source, data }) => {
    // An answer from before the latest write would undo it.
    if (source !== hub.contentWindow || data.number !== sent) return;
    for (const resolve of waiting.splice(0)) resolve();
    hear(data.entries);
  });
  document.body.append(hub);
  return (changes) => {
    const message = { changes, number: ++sent };
    loaded.then(() => hub.contentWindow.postMessage(message, "*"));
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
    const [before, now] = [lastRead, new Map(entries)];
    lastRead = now;
    const names = new Set([...(before?.keys() ?? []), ...now.keys()]);
    const changed = [...names].filter((name) => before?.get(name) !== now.get(name));
    take(
      changed.map((name) => [name, now.get(name)]),
      true,
    );
    if (!before) use({ isKept: Boolean(entries), texts, write, watch: (watcher) => watchers.push(watcher) });
  }

  const needsHub = location.protocol === "file:" && navigator.userAgent.includes("Firefox");
  const send = (needsHub ? throughHub : directly)(hear);
  // A page hears nothing while it waits in the back-forward cache, or while a phone has frozen its tab.
  for (const event of ["pageshow", "visibilitychange", "focus"]) addEventListener(event, () => send([]));
  send([]);
}
