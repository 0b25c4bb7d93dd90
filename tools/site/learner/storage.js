// What a learner has done in this course, kept in this browser only. docs/site.md gives the format.
import { courseId } from "./course-id.js";
import { withLocalStorage } from "./local-storage.js";
import { attempt } from "./storage-access.js";

const COURSE = `rocviz/v2/${courseId()}`;
const PREFIX = `${COURSE}/`;
const VERSION_1 = "rocviz/v1/";

function parsed(text) {
  const record = attempt(() => JSON.parse(text));
  return record?.constructor === Object ? record : {};
}

const keysUnder = (prefix, names) =>
  [...names].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));

// Version 1 did not say which course a record belongs to. So each course takes a copy, and leaves the record for the
// others. It notes what it has copied, so that it replaces no later work, and brings back nothing that was forgotten.
function copyVersion1({ texts, write }) {
  const copied = parsed(texts.get(COURSE));
  const unseen = keysUnder(VERSION_1, texts.keys()).filter((key) => texts.get(VERSION_1 + key) !== copied[key]);
  const changes = [];
  for (const key of unseen) {
    const old = texts.get(VERSION_1 + key);
    const own = texts.get(PREFIX + key);
    if (!own || own === copied[key]) changes.push([PREFIX + key, old]);
    copied[key] = old;
  }
  if (unseen.length) write([...changes, [COURSE, JSON.stringify(copied)]]);
}

export function withStorage(use) {
  withLocalStorage((local) => {
    copyVersion1(local);
    local.watch((names) => keysUnder(VERSION_1, names).length && copyVersion1(local)); // an old page is still open
    const setAll = (records) => local.write(records.map(([key, record]) => [PREFIX + key, JSON.stringify(record)]));
    use({
      isKept: local.isKept,
      keys: () => keysUnder(PREFIX, local.texts.keys()),
      namesUnder: (prefix) => keysUnder(PREFIX + prefix, local.texts.keys()),
      get: (key) => parsed(local.texts.get(PREFIX + key)),
      set: (key, record) => setAll([[key, record]]),
      setAll,
      isSaved: (key) => local.isSaved(PREFIX + key),
      forget: (keys) => local.write(keys.map((key) => [PREFIX + key, undefined])),
      // `watcher` hears which keys have changed, and whether that was in another tab.
      watch: (watcher) =>
        local.watch((names, isFromElsewhere) => {
          const keys = keysUnder(PREFIX, names);
          if (keys.length) watcher(keys, isFromElsewhere);
        }),
    });
  });
}
