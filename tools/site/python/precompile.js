// node precompile.js PYODIDE WORK: starts Pyodide, only to run precompile.py in it.
/* global __dirname, process, require */
const { readFileSync } = require("node:fs");
const { join } = require("node:path");

async function main(runtime, work) {
  const python = await require(runtime).loadPyodide();
  python.mountNodeFS("/work", work);
  python.unpackArchive(new Uint8Array(readFileSync(join(work, "packages.zip"))), "zip", { extractDir: "/packages" });
  python.runPython(readFileSync(join(__dirname, "precompile.py"), "utf8"));
  python.runPython("main(Path('/work'))");
}

main(...process.argv.slice(2));
