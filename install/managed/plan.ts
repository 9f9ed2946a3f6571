import { commandLine } from "../../src/hosts/setup/quoting.ts";
import { isOurHandler, MANAGED_FLAG } from "../../src/hosts/setup/registration.ts";
import { readText } from "../../src/platform/files.ts";
import type { JsonObject } from "../../src/platform/json.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { dirname, join } from "../../src/platform/paths.ts";
import { describeError } from "../../src/platform/text.ts";
import { Changes } from "../files/changes.ts";
import { parseObject } from "../files/json_edit.ts";
import { register, unregister } from "../hooks_file.ts";
import type { FilePlan } from "../plan.ts";
import { handlersFor, type HostSetup, TARGETS } from "../targets.ts";

export const MANAGED_TARGETS = TARGETS.filter(({ host }) => host.managed);

const REMOVAL = "remove Clawback's hooks";

export interface ManagedRequest {
  /** The machine on which the hooks will run. */
  readonly machine: Machine;
  /** Stands for that machine's root folder. */
  readonly output?: string;
  readonly program: string;
  /** The hooks are taken out of all other hosts. */
  readonly targets: readonly HostSetup[];
}

const isOurs = (handler: JsonObject) => isOurHandler(handler);

/** Reads, and writes nothing. No record is kept: our entries are known by their command. */
export async function planManaged(
  { machine, output, program, targets }: ManagedRequest,
): Promise<FilePlan> {
  const changes = new Changes();
  const [spareFolders, notes]: string[][] = [[], []];
  for (const target of MANAGED_TARGETS) {
    const { name, managed } = target.host;
    const settings = await managed!.settings();
    const real = managed!.folder(machine);
    const folder = output ? join(output, real.replace(/^([A-Za-z]:)?\//, "")) : real;
    const path = join(folder, settings.file);
    // Users' shells differ, so the administrator's own says nothing.
    const dialect = machine.os === "windows" ? "bash-or-powershell" : "posix";
    const command = commandLine([program, "hook", name, MANAGED_FLAG], dialect);
    const { wanted, summary } = targets.includes(target)
      ? handlersFor(target, command)
      : { wanted: new Map(), summary: REMOVAL };
    const edit = await settings.editor?.();
    changes.edit(path, summary, (text) => {
      if (!edit) return editJson(text, wanted);
      try {
        return edit(text, wanted);
      } catch (error) {
        throw new Error(`${path}: ${describeError(error)}.`);
      }
    });

    // Entries that were written by hand would run beside the new ones.
    const earlier = new Set((await settings.entries(folder)).map((entry) => entry.path));
    for (const file of earlier) {
      if (file === path && !edit) continue;
      if (settings.jsonFiles(folder).includes(file)) {
        changes.edit(file, REMOVAL, (text) => editJson(text, new Map()));
      } else if (file !== path || !readText(file)?.includes(MANAGED_FLAG)) {
        notes.push(`${file} holds entries of Clawback's that were written by hand. They stay.`);
      }
    }
    if (wanted.size === 0 && earlier.size > 0) spareFolders.push(dirname(path), folder);
  }
  return { changes, spareFolders, notes };
}

function editJson(
  text: string | undefined,
  wanted: ReadonlyMap<string, JsonObject>,
): string | undefined {
  parseObject(text ?? "", "json");
  if (wanted.size > 0) return register(text ?? "", wanted, isOurs, {});
  return text && unregister(text, isOurs, {});
}
