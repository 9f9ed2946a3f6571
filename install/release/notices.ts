// The binary holds other people's code, whose licences ask to travel with it.
import { ROOT } from "./locations.ts";
import { listDirectory, readText } from "../../src/platform/files.ts";
import { asArray, asObject, asString, asStrings, parseJson } from "../../src/platform/json.ts";
import { join } from "../../src/platform/paths.ts";
import { runProgram } from "./runner.ts";

const RUNTIME_PARTS = ["Deno", "V8", "ICU"];
/** Deno publishes its runtime with no list of what it links, so the most that can be given is where to look. */
const HEADING =
  `Clawback includes the runtime of Deno ${Deno.version.deno}, and the libraries below.

That runtime also links Rust crates and V8's own libraries, whose licences are not copied here.
https://github.com/denoland/deno/blob/v${Deno.version.deno}/Cargo.lock names each crate, and
crates.io has its licence and its source, also of those under the Mozilla Public License 2.0.
V8's libraries are listed in https://github.com/denoland/rusty_v8/blob/main/.gitmodules.`;

/** Puts our licence and everyone else's into `folder`. */
export async function writeLicences(folder: string): Promise<void> {
  Deno.mkdirSync(folder, { recursive: true });
  Deno.copyFileSync(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
  Deno.writeTextFileSync(join(folder, "NOTICES.md"), await thirdPartyNotices());
}

/** The licences of the runtime, and of each npm package that `main.ts` reaches. */
async function thirdPartyNotices(): Promise<string> {
  const info = await runProgram(Deno.execPath(), ["info", "--json", "main.ts"], { cwd: ROOT });
  const { modules, npmPackages } = asObject(parseJson(info));
  const used = new Set(asStrings(asArray(modules).map((module) => asObject(module).npmPackage)));
  const notices: string[] = [];
  for (const id of used) {
    const { localPath, dependencies } = asObject(asObject(npmPackages)[id]);
    for (const dependency of asStrings(dependencies)) used.add(dependency);
    notices.push(`## ${id}\n\n${licenceIn(asString(localPath) ?? "", id)}`);
  }
  const runtime = RUNTIME_PARTS.map((name) => {
    const text = Deno.readTextFileSync(join(ROOT, `install/release/licences/${name}.txt`));
    return `## ${name}\n\n${text.trim()}`;
  });
  return `${[HEADING, ...runtime, ...notices.sort()].join("\n\n")}\n`;
}

function licenceIn(folder: string, id: string): string {
  const file = listDirectory(folder).find(({ name }) => /^licen[cs]e/i.test(name));
  const text = file && readText(join(folder, file.name));
  if (!text) throw new Error(`no licence file was found for ${id}`);
  return text.trim();
}
