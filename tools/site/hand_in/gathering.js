// Reading what a teacher drops: files, folders and zips.
/* global zip */
import { MOST_BYTES, TOO_LARGE, readProgress } from "./file.js";

export const MOST_FILES = 2000;
const TOO_MANY = `It holds more than ${MOST_FILES.toLocaleString("en")} files, the limit for one class.`;
const NO_ZIP = "This copy of the site cannot open a zip. Unzip it, and choose its folder.";
const NOT_DROPPABLE = "The browser does not let this page open it when it is dropped. Press “Choose a folder”.";
const SYSTEM_FILE = /(^|\/)(__MACOSX\/|\.DS_Store$|\._|Thumbs\.db$|desktop\.ini$)/;

// A source has a `path` and a `size`, and `open` gives its contents. Or it has a `problem`.
export const sourceOf = (file, path = file.webkitRelativePath || file.name) => ({
  path,
  size: file.size,
  open: async () => file,
});

const calling = (owner, method) => new Promise((resolve, reject) => owner[method](resolve, reject));

// It stops once there are too many, so that a whole disk that is dropped by mistake is refused at once.
async function addEntry(entry, sources) {
  if (sources.length > MOST_FILES) return;
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) return sources.push(sourceOf(await calling(entry, "file"), path));
    const reader = entry.createReader();
    for (let some; (some = await calling(reader, "readEntries")).length;)
      for (const one of some) await addEntry(one, sources);
  } catch {
    sources.push({ path, problem: NOT_DROPPABLE }); // as in Chrome, when the site is opened from disk
  }
}

// Safari unzips what it downloads, so a folder may be dropped too.
export async function droppedSources({ items }) {
  const dropped = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const sources = [];
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) await addEntry(entry, sources);
    else if (file) sources.push(sourceOf(file));
  }
  return sources;
}

async function sourcesInZip({ path, open }) {
  zip.configure({ useWebWorkers: false });
  const sources = [];
  for await (const entry of new zip.ZipReader(new zip.BlobReader(await open())).getEntriesGenerator()) {
    if (entry.directory || SYSTEM_FILE.test(entry.filename)) continue;
    // zip.js stops unpacking an entry that grows past its stated size.
    const open = async () => new Blob([await entry.getData(new zip.Uint8ArrayWriter(), { checkSignature: true })]);
    if (sources.push({ path: `${path}/${entry.filename}`, size: entry.uncompressedSize, open }) > MOST_FILES) break;
  }
  return sources;
}

// Each file's `path`, with its `problem` or its contents. A student's own zip may lie within the class's.
export async function* readFiles(sources, depth = 0) {
  for (const source of sources.filter(({ path }) => !SYSTEM_FILE.test(path))) {
    const { path, size } = source;
    const isZip = /\.zip$/i.test(path) && depth < 2;
    try {
      if (source.problem) yield source;
      else if (size > MOST_BYTES && (depth || !isZip)) yield { path, problem: TOO_LARGE };
      else if (!isZip) yield { path, ...(await readProgress(await source.open())) };
      else if (!window.zip) yield { path, problem: NO_ZIP };
      else {
        const inside = await sourcesInZip(source);
        if (inside.length && inside.length <= MOST_FILES) yield* readFiles(inside, depth + 1);
        else yield { path, problem: inside.length ? TOO_MANY : "It is empty." };
      }
    } catch {
      yield { path, problem: "It cannot be unpacked. The zip is damaged, or needs a password." };
    }
  }
}
