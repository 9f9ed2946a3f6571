// Runs the user's CommonJS file in a worker, where it cannot hang, end or print into a hook.
import { asArray, asObject, asString, parseJson } from "../../platform/json.ts";

const TIME_LIMIT_MS = 5000;

const WORKER = `
import { Buffer } from "node:buffer";
import children from "node:child_process";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import process from "node:process";

for (const name of Object.keys(console)) console[name] = () => {};
for (const stream of [process.stdout, process.stderr]) if (stream) stream.write = () => true;
const unshared = (stdio) =>
  Array.isArray(stdio) ? stdio.map(unshared) : stdio === "inherit" || typeof stdio === "number" ? "ignore" : stdio;
for (const name of ["spawn", "spawnSync", "execSync", "execFileSync"]) {
  const start = children[name];
  children[name] = (...args) =>
    start(...args.map((arg) => arg?.stdio ? { ...arg, stdio: unshared(arg.stdio) } : arg));
}
process.exit = () => {
  throw new Error("it called process.exit");
};
Object.assign(globalThis, { process, Buffer, global: globalThis });

self.onmessage = async ({ data: { path, source, calls } }) => {
  try {
    const module = { exports: {} };
    new Function("exports", "require", "module", "__filename", "__dirname", source)
      .call(module.exports, module.exports, createRequire(path), module, path, dirname(path));
    const detect = module.exports?.default ?? module.exports;
    if (typeof detect !== "function") throw new Error("module.exports must be a function");
    const results = [];
    for (const args of calls) results.push(await detect(...args));
    self.postMessage(JSON.stringify({ results }));
  } catch (error) {
    self.postMessage(JSON.stringify({ error: String(error?.message ?? error) }));
  }
};`;

/** What the file's export returns for each list of arguments. Throws when the file is broken. */
export async function evaluate(
  path: string,
  source: string,
  calls: readonly string[][],
): Promise<readonly unknown[]> {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(WORKER)}`, {
    type: "module",
  });
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const timer = setTimeout(
    () => reject(new Error(`it gave no answer within ${TIME_LIMIT_MS / 1000} s`)),
    TIME_LIMIT_MS,
  );
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = (event) => {
    event.preventDefault();
    reject(new Error(event.message));
  };
  worker.postMessage({ path, source: source.replace(/^#!/, "//"), calls });
  try {
    const { results, error } = asObject(parseJson(await promise));
    if (!results) throw new Error(asString(error)?.split("\n", 1)[0]);
    return asArray(results);
  } finally {
    clearTimeout(timer);
    worker.terminate();
  }
}
