// Python, away from the page, so that the page never freezes. It is handed every file, and fetches nothing.
const SIGINT = 2;
let python, judge;
let deadline = Infinity;

async function unpacked(parts, sizes) {
  const pieces = await Promise.all(parts.map(async (part) => (await fetch(`data:;base64,${part}`)).blob()));
  const whole = await new Response(
    new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  let end = 0;
  return Object.fromEntries(
    Object.entries(sizes).map(([name, size]) => [name, new Uint8Array(whole.slice(end, (end += size)))]),
  );
}

async function start({ parts, sizes }) {
  const files = await unpacked(parts, sizes);
  const text = (name) => new TextDecoder().decode(files[name]);
  const imported = (name) => import(`data:text/javascript,${encodeURIComponent(text(name))}`);
  self.fetch = async (address) => {
    const file = files[String(address).split("/").at(-1)];
    return new Response(file, { status: file ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(imported),
  );
  const lockFileContents = text("pyodide-lock.json");
  python = await loadPyodide({ indexURL: "https://python.invalid/", createPyodideModule, lockFileContents });
  python.unpackArchive(files["packages.zip"], "zip", { extractDir: "/packages" });
  python.setStdin({ error: true });
  judge = python.runPython("import sys; sys.path.append('/packages'); import runner; runner.judge");
  // Python polls this for a signal. Shared memory would need headers that a page on a USB stick cannot have.
  python.setInterruptBuffer({
    get 0() {
      if (performance.now() < deadline) return 0;
      deadline = Infinity;
      return SIGINT;
    },
    set 0(cleared) {},
  });
}

function run({ task, code, patience }) {
  deadline = performance.now() + patience;
  try {
    return JSON.parse(judge(task, code));
  } finally {
    deadline = Infinity;
  }
}

// Each file gets a folder of its own, so that nothing which was read from one is taken for another's.
let held = {};
async function report({ file, number, choices }) {
  if (file && held.number !== number) {
    const content = new Uint8Array(await file.arrayBuffer());
    if (held.path) python.FS.unlink(held.path);
    held = { number, path: `/tmp/${number}/${file.name}` };
    python.FS.mkdirTree(`/tmp/${number}`);
    python.FS.writeFile(held.path, content, { canOwn: true });
  }
  const progress = (step) => postMessage({ step });
  return JSON.parse(python.pyimport("reporter").answer(file ? held.path : "", JSON.stringify(choices), progress));
}

self.onmessage = async ({ data }) => {
  try {
    postMessage({ result: await (data.parts ? start : data.choices ? report : run)(data) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
