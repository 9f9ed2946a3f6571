// Releases in miniature: real archives and checksums around a stand-in for the binary.
import { indexFolder } from "../../install/release/folder.ts";
import { packageTarget } from "../../install/release/package.ts";
import { runProgram } from "../../install/release/runner.ts";
import { APPLE_SECRETS, AZURE_SECRETS, PUBLISHING_SECRETS } from "../../install/release/secrets.ts";
import { TARGETS } from "../../install/release/targets.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { basename } from "../../src/platform/paths.ts";

export const SECRETS = Object.fromEntries(
  [...APPLE_SECRETS, ...AZURE_SECRETS, ...PUBLISHING_SECRETS].map((name) => [name, btoa(name)]),
);

export const machineWith = (env, os = "linux") => machineFrom(os, (name) => env[name] || undefined);

/** A bench that runs nothing. `answer` plays each program; `calls` has what was asked, in order. */
export function recordingBench(os, env, answer = () => "") {
  const calls = [];
  // deno-lint-ignore require-await
  const run = async (program, args) => {
    const call = [basename(program), ...args];
    calls.push(call);
    return answer(call) ?? "";
  };
  return { machine: machineWith(env, os), run, calls };
}

/** The word that follows an option in a recorded call. */
export const valueOf = (call, option) => call[call.indexOf(option) + 1];

/** It says which target it is and how it was called, and fails when asked to. */
const standIn = ({ name }) =>
  `#!/bin/sh\n[ -z "\${CRASH-}" ] || exit 1\n` +
  `printf '${name}'; printf ' <%s>' "$@"; echo\n[ "\${2-}" != --fail ] || exit 7\n`;

/** Packs all six targets with this machine's tar and pwsh. Only Apple's tools are played. */
export async function packEveryTarget(box, folder) {
  const run = (program, args, options) => {
    if (program === "pkgbuild") return Deno.writeTextFile(args.at(-1), "an installer");
    const gnuArgs = args.filter((word) => !/^--(uid|gid|no-mac-metadata)/.test(word));
    return runProgram(program, gnuArgs, { env: { ...box.env, ...options?.env }, clearEnv: true });
  };
  for (const target of TARGETS) {
    box.write({ "~/stand-in": standIn(target) });
    const machine = box.machine(target.os === "darwin" ? "darwin" : "linux");
    const binary = box.path("~/stand-in");
    await packageTarget({ machine, run }, { target, binary, folder, sign: false });
  }
  indexFolder(folder, undefined);
}

export function copyFolder(from, to) {
  Deno.mkdirSync(to, { recursive: true });
  for (const { name } of Deno.readDirSync(from)) {
    Deno.copyFileSync(`${from}/${name}`, `${to}/${name}`);
  }
}

/** Serves the files of a folder on loopback, under any path, and notes the paths asked for. */
export function serveFolder(folder) {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    const { pathname } = new URL(url);
    requests.push(pathname);
    const bytes = await Deno.readFile(`${folder}/${basename(pathname)}`).catch(() => null);
    return new Response(bytes, { status: bytes ? 200 : 404 });
  });
  const url = `http://127.0.0.1:${server.addr.port}`;
  return { url, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}
