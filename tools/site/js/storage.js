// What a learner has done, kept in this browser only. docs/site.md gives the format.
const PREFIX = "rocviz/v1/";
const HUB = new URL("storage.html", document.currentScript.src);

// Storage may be refused or full. The page then remembers until it is closed.
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function store(entries, write) {
  const records = new Map();
  for (const [name, text] of entries) {
    const record = name.startsWith(PREFIX) && attempt(() => JSON.parse(text));
    if (record?.constructor === Object) records.set(name.slice(PREFIX.length), record);
  }
  return {
    isKept: Boolean(write),
    keys: () => [...records.keys()],
    get: (key) => records.get(key) ?? {},
    // With no record, it forgets the key.
    set(key, record) {
      if (record) records.set(key, record);
      else records.delete(key);
      attempt(() => write(PREFIX + key, record && JSON.stringify(record)));
      dispatchEvent(new Event("progress-made"));
    },
  };
}

function writeHere(name, text) {
  if (text) localStorage.setItem(name, text);
  else localStorage.removeItem(name);
}

// Firefox gives each file on a disk its own storage, so there all pages use that of one hidden page.
function throughHub(use) {
  const hub = Object.assign(document.createElement("iframe"), { src: HUB, hidden: true });
  addEventListener("message", ({ source, data }) => {
    if (source !== hub.contentWindow) return;
    use(store(data ?? [], data && ((name, text) => source.postMessage([name, text], "*"))));
  });
  document.body.append(hub);
}

export function withStorage(use) {
  if (location.protocol === "file:" && navigator.userAgent.includes("Firefox")) return throughHub(use);
  const entries = attempt(() => Object.entries(localStorage));
  use(store(entries ?? [], entries && writeHere));
}
