// What the Node version of Clawback left, as far as it can be proved to be its own. Its scripts
// carry no mark, and their names are ones that anybody might choose.
import { exists, readText, realPath } from "../src/platform/files.ts";
import { asObject, asString, asStrings, isObject, parseJson } from "../src/platform/json.ts";
import { join, normalize } from "../src/platform/paths.ts";
import { sameFile } from "./files/changes.ts";
import type { HookEntry, IsOurs } from "./hooks_file.ts";
import type { Choices } from "./options.ts";
import { entriesIn, type Profile } from "./targets.ts";

const CORE = ["protect-files", "post-edit", "stop-verify", "post-compact-reinject"];
const READ_GUARD = "guard-read";
const UI_GUARD = "ui-antipattern-check";
const VERIFIER = "verify-global-hooks";
const SCRIPTS = [...CORE, "notification", READ_GUARD, UI_GUARD, VERIFIER]
  .concat("lib/detect-stack", "lib/exec");
/** Its first releases used `.js`. */
const NAMES = SCRIPTS.flatMap((script) =>
  script === UI_GUARD ? [`${script}.mjs`] : [`${script}.cjs`, `${script}.js`]
);

export interface NodeVersion {
  readonly owns: IsOurs;
  /** Each comes before its proof, so that an interrupted move can be finished. */
  readonly files: readonly string[];
  readonly choices: Choices;
  /** For the user. */
  readonly note: string;
}

export function findNodeVersion(profiles: readonly Profile[]): NodeVersion | undefined {
  // It knew only these two.
  const [claude, codex] = ["claude", "codex"]
    .map((name) => profiles.find(({ target }) => target.host.name === name)!);
  const manifestPath = join(claude.folder, "hooks/clawback-manifest.json");
  const manifest = parseJson(readText(manifestPath));
  const options = asObject(asObject(manifest).options);
  const listed = asStrings(asObject(manifest).files).map(normalize);
  const pathIn = ({ folder }: Profile, name: string) => join(folder, "hooks", name);
  // The second test holds when the home folder has moved since.
  const isListed = (host: Profile, name: string) =>
    listed.some((path) =>
      realPath(path) === realPath(pathIn(host, name)) ||
      (!exists(path) && path.endsWith(`/.${host.target.host.name}/hooks/${name}`))
    );
  // A run without --with-codex drops the copies from the list, but leaves them in place.
  const isCopy = (name: string) =>
    isListed(claude, name) &&
    (options.codex === true || sameFile(pathIn(claude, name), pathIn(codex, name)));
  const files = [
    ...NAMES.filter((name) => isListed(codex, name) || isCopy(name))
      .map((name) => pathIn(codex, name)),
    ...NAMES.filter((name) => isListed(claude, name)).map((name) => pathIn(claude, name)),
  ];

  const scripts = new Set(files.map((path) => realPath(path)));
  for (const host of [claude, codex]) {
    const registered = new Set(entriesIn(host).map(({ handler }) => scriptOf(handler)));
    const isRegistered = (name: string) => registered.has(realPath(pathIn(host, name)));
    // All four together are no accident. That is proof enough to unregister, though not to delete.
    const isUnlistedSet = CORE.every((script) =>
      isRegistered(`${script}.cjs`) && !isListed(host, `${script}.cjs`)
    );
    for (const name of NAMES) {
      const isDangling = isObject(manifest) && !exists(pathIn(host, name));
      const isInSet = isUnlistedSet && !name.endsWith(".js");
      if (isDangling || isInSet) scripts.add(realPath(pathIn(host, name)));
    }
  }
  const owns: IsOurs = (handler) => scripts.has(scriptOf(handler) ?? "");
  const commands = [claude, codex].flatMap(entriesIn).filter(({ handler }) => owns(handler))
    .map(({ handler }) => String(handler.command));
  if (!isObject(manifest) && commands.length === 0) return undefined;

  const runs = (text: string) => commands.some((command) => command.includes(text));
  const extras = asStrings(options.extras);
  return {
    owns,
    files: isObject(manifest) ? [...files, manifestPath] : [],
    note: "This replaces the Node version of Clawback, and carries its options over." +
      (isObject(manifest)
        ? ""
        : " Its manifest is missing, so its scripts are left in the hooks folder."),
    choices: {
      readGuard: extras.includes("read-guard") || runs(`/${READ_GUARD}.`),
      uiGuard: extras.includes("ui-guard") || runs(`/${UI_GUARD}.`),
      strictInfra: options.strictInfra === true || runs(`" --strict-infra`),
      codex: options.codex === true || entriesIn(codex).some(({ handler }) => owns(handler)),
    },
  };
}

/** Where it kept its scripts in a host's folder, innermost first. */
export function scriptFolders({ folder }: Profile): string[] {
  return [join(folder, "hooks/lib"), join(folder, "hooks")];
}

/** The script of a command in exactly the form that it wrote. */
function scriptOf(handler: HookEntry["handler"]): string | undefined {
  const path = /^node "([^"]+)"(?: --strict-infra)?$/.exec(asString(handler.command) ?? "")?.[1];
  return path && realPath(normalize(path));
}
