// Starts Python when it is first wanted, and gives it one job at a time.
const GRACE_PERIOD = 5; // seconds past Python's own limit; then the worker is ended, as the code was not interrupted
const STATIC = document.currentScript.src;

export const hasPython = () => "rocvizPython" in window;

let starting;
let queue = Promise.resolve();
const watchers = new Set();

function loadScript(part) {
  return new Promise((resolve, reject) => {
    const onload = ({ target }) => {
      target.remove();
      resolve(target.content);
    };
    const onerror = () => reject(new Error("Python could not be loaded. Check your connection, and run it again."));
    document.head.append(
      Object.assign(document.createElement("script"), { src: new URL(part, STATIC), onload, onerror }),
    );
  });
}

function ask(worker, message, failure, { onStep, signal } = {}) {
  let timer;
  return new Promise((resolve, reject) => {
    const fail = (cause) => reject(new Error(failure, { cause }));
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      if (data.seconds) timer = setTimeout(fail, 1000 * (data.seconds + GRACE_PERIOD));
      else if (data.step) onStep(data.step);
      else if (data.error) fail(data.error);
      else resolve(data.result);
    };
    worker.onerror = fail;
    if (signal) signal.onabort = fail;
    worker.postMessage(message, message.newFile ? [message.newFile.bytes] : []);
  })
    .catch((error) => {
      end(worker);
      throw error;
    })
    .finally(() => {
      clearTimeout(timer);
      if (signal) signal.onabort = null;
    });
}

function end(worker) {
  worker.terminate();
  starting = undefined;
}

async function start() {
  const { parts, arrived, sizes, worker: source } = window.rocvizPython;
  const report = () => watchers.forEach((watch) => watch());
  await Promise.all(parts.map((part, n) => arrived[n] ?? loadScript(part).then(report)));
  // From disk, Chromium starts a module worker from nothing but a data: address.
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  await ask(worker, { parts: arrived, sizes }, "Python could not start in this browser. A newer one may work.");
  return worker;
}

export function startPython() {
  starting ??= start().catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

function enqueue(job, onError) {
  queue = queue.then(job).catch(onError);
  return queue;
}

let description; // of this page's lesson

function loadLesson(script) {
  description ??= loadScript(script).catch((error) => {
    description = undefined;
    throw error;
  });
  return description;
}

// A run will say what went wrong.
export const warmUp = (script) => Promise.allSettled([loadLesson(script), startPython()]);

async function withFiles(lesson, paths) {
  const { files } = JSON.parse(lesson);
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await loadScript(files[path])])));
}

// It runs a cell or, with a `task`, judges an exercise. cells/running.py says what the request and the result hold.
// `onProgress` hears the share of Python that has arrived, and then nothing once the code is running.
export function askAboutLesson(script, request, { task, onProgress, signal }) {
  const { parts, arrived } = window.rocvizPython;
  const watch = () => onProgress(arrived.filter(Boolean).length / parts.length);
  const failure = "It ran for too long, or took too much memory, so it was stopped. Does a loop never end?";
  async function run() {
    watchers.add(watch);
    watch();
    const [lesson, worker] = await Promise.all([loadLesson(script), startPython()]).finally(() =>
      watchers.delete(watch),
    );
    onProgress();
    let result = { fetch: [] };
    while (result.fetch) {
      const files = await withFiles(lesson, result.fetch);
      if (signal?.aborted) return {};
      result = await ask(worker, { ...request, task, lesson, files }, failure, { signal }).catch(({ message }) => ({
        status: "wrong",
        message,
      }));
    }
    if (result.wasRefusedMemory) end(worker); // only a new worker gives the memory back
    return result;
  }
  return enqueue(run, ({ message }) => ({ status: "not run", message }));
}

const fileOfWorker = new WeakMap(); // the file that a worker has been given

async function bytesOf(file) {
  try {
    return await file.arrayBuffer();
  } catch (cause) {
    throw new Error(`The browser could not read ${file.name}. If it was moved or changed, choose it again.`, { cause });
  }
}

// A request that is no longer wanted when its turn comes is skipped.
export function requestReport(file, choices, isWanted = () => true, onStep = () => {}) {
  async function run() {
    const worker = await startPython();
    if (!isWanted()) return {};
    const message = { isExample: !file, choices };
    if (file && fileOfWorker.get(worker) !== file) {
      message.newFile = { name: file.name, bytes: await bytesOf(file) };
      fileOfWorker.set(worker, file);
    }
    const failure =
      "The browser could not finish. Choose the file again, or install rocviz and run its report command.";
    return ask(worker, message, failure, { onStep });
  }
  return enqueue(run, ({ message }) => ({ problem: message }));
}
