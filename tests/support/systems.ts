// What differs between the systems on which the tests run.
import { remove } from "../../src/platform/files.ts";
import { thisMachine } from "../../src/platform/machine.ts";

export const OS = thisMachine().os;
export const IS_WINDOWS = OS === "windows";
/** How the name of a native program ends. */
export const EXE = IS_WINDOWS ? ".exe" : "";
/** How a launcher that npm writes ends. */
export const CMD = IS_WINDOWS ? ".cmd" : "";
export const PATH_SEPARATOR = IS_WINDOWS ? ";" : ":";

export const inVirtualenv = (name) =>
  IS_WINDOWS ? `.venv/Scripts/${name}.exe` : `.venv/bin/${name}`;

/** As the system's own programs spell it. */
export const nativePath = (path) => IS_WINDOWS ? path.replaceAll("/", "\\") : path;

/** Windows wants a privilege for it, and Wine reports success and makes nothing. */
function canLink() {
  const folder = Deno.makeTempDirSync();
  try {
    Deno.symlinkSync("target", `${folder}/link`, { type: "file" });
    return Deno.lstatSync(`${folder}/link`).isSymlink;
  } catch {
    return false;
  } finally {
    remove(folder);
  }
}

/** Why a test cannot run here, by what it needs. Only Windows lacks anything. */
const LACKING = !IS_WINDOWS ? {} : {
  links: !canLink() && "no links can be made here",
  modes: "Windows has no file modes",
  "POSIX paths": "Windows reads such a path differently",
  "POSIX processes": "Windows has no sh, and no ps",
};

/** `Deno.test`, but ignored, with the reason in its name, where one of `needs` is lacking. */
export function testNeeding(needs, name, fn) {
  const reason = needs.map((need) => LACKING[need]).find(Boolean);
  Deno.test({ name: reason ? `${name} (${reason})` : name, ignore: Boolean(reason), fn });
}
