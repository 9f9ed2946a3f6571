// Every user's agent runs the managed program, so whoever can replace it can act as any of them.
import { stat } from "../../src/platform/files.ts";
import type { OS } from "../../src/platform/machine.ts";
import { basename, dirname, isAbsolute, isWithin, join } from "../../src/platform/paths.ts";

const MAX_LINKS = 40;
const PROGRAM_FILES = "C:/Program Files";
const USERS_FOLDERS = ["/home", "/Users", "/tmp", "/var/tmp", "/private/tmp", "/opt/homebrew"];

/** On a Mac, Homebrew may have given /usr/local/bin to a user. */
export const USUAL_PROGRAM: Readonly<Record<OS, string>> = {
  linux: "/usr/local/bin/clawback",
  darwin: "/opt/clawback/clawback",
  windows: `${PROGRAM_FILES}/Clawback/clawback.exe`,
};

/** What the path alone shows, which is all that is known of another machine. */
export function flawOfPath(program: string, os: OS): string | undefined {
  const name = basename(USUAL_PROGRAM[os]);
  if (basename(program) !== name) return `it is not named ${name}`;
  if (os === "windows") {
    const isInside = program.toLowerCase().startsWith(`${PROGRAM_FILES.toLowerCase()}/`);
    return isInside ? undefined : `ordinary users may be able to write outside ${PROGRAM_FILES}`;
  }
  if (!isAbsolute(program) || !program.startsWith("/")) return "that is no full path";
  const folder = USERS_FOLDERS.find((each) => isWithin(each, program));
  return folder && `ordinary users can write in ${folder}`;
}

/** Looks at the file and at each folder on the way to it, through every link. */
export function flawOfProgram(program: string, os: OS): string | undefined {
  if (!stat(program)?.isFile) return "there is no such file";
  if (os === "windows") return flawOfPath(program, os);
  const names = program.split("/");
  for (let at = "/", links = 0; names.length > 0 && links < MAX_LINKS;) {
    const name = names.shift()!;
    const path = name === ".." ? dirname(at) : name === "" || name === "." ? at : join(at, name);
    const { isSymlink, isFile, uid, mode } = Deno.lstatSync(path);
    if (isSymlink) {
      const target = Deno.readLinkSync(path);
      names.unshift(...target.split("/"));
      if (target.startsWith("/")) at = "/";
      links++;
      continue;
    }
    if (uid !== 0) return `${path} does not belong to root, so its owner can write to it`;
    if (mode! & 0o022) return `ordinary users can write to ${path}`;
    const needed = isFile ? 0o005 : 0o001;
    if ((mode! & needed) !== needed) return `${path} is closed to ordinary users`;
    at = path;
  }
  return basename(program) === "clawback" ? undefined : "it is not named clawback";
}
