// Starts Python when it is first wanted, and gives it one job at a time.
const TIME_LIMIT = 3000; // milliseconds; then Python interrupts the code
const GRACE_PERIOD = 5000; // more; then the worker is ended, as the code would not be interrupted
const STATIC = document.currentScript.src;

export const hasPython = () => "rocvizPython" in window;

let starting;
let queue = Promise.resolve();
const watchers = new Set();

function loadScript(part) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("Python could not be loaded. Check your connection, and run it again."));
    document.head.append(
      Object.assign(document.createElement("script"), { src: new URL(part, STATIC), onload, onerror }),
    );
  });
}

function ask(worker, message, failure, limit, onStep) {
  let timer;
  return new Promise((resolve, reject) => {
    const fail = (cause) => reject(new Error(failure, { cause }));
    worker.onmessage = ({ data }) =>
      data.error ? fail(data.error) : data.step ? onStep(data.step) : resolve(data.result);
    worker.onerror = fail;
    worker.postMessage(message, message.newFile ? [message.newFile.bytes] : []);
    if (limit) timer = setTimeout(fail, limit);
  })
    .catch((error) => {
      worker.terminate();
      throw error;
    })
    .finally(() => clearTimeout(timer));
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

// `onProgress` hears the share of Python that has arrived, and then nothing once the code is running.
export function checkCode(task, code, onProgress) {
  const { parts, arrived } = window.rocvizPython;
  const watch = () => onProgress(arrived.filter(Boolean).length / parts.length);
  async function run() {
    watchers.add(watch);
    watch();
    const worker = await startPython().finally(() => watchers.delete(watch));
    onProgress();
    const failure = "It ran for too long, or took too much memory, so it was stopped. Does a loop never end?";
    return ask(worker, { task, code, timeLimit: TIME_LIMIT }, failure, TIME_LIMIT + GRACE_PERIOD).catch((error) => {
      starting = undefined;
      return { status: "wrong", message: error.message };
    });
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
    return ask(worker, message, failure, 0, onStep).catch((error) => {
      starting = undefined;
      throw error;
    });
  }
  return enqueue(run, ({ message }) => ({ problem: [message] }));
}
