import { linesOf } from "../diagnostics.ts";
import type { Folder } from "../folder.ts";
import type { Environment, Job } from "../tool.ts";

const WORK_FILE = "go.work";
const MEMBER = /^\s*(?:use\s*\(?\s*)?(?:"([^"]+)"|([^\s()]+))/;

export const moduleNameOf = (module: Folder): string | undefined =>
  /^module[ \t]+"?([^\s"]+)/m.exec(module.text("go.mod"))?.[1];

/** The folder of the go.work that lists `module`. */
export function workspaceOf(module: Folder): Folder | undefined {
  const root = module.nearestWith(WORK_FILE);
  const isListed = root && linesOf(root.text(WORK_FILE)).some((line) => {
    const [, quoted, bare] = MEMBER.exec(line) ?? [];
    return (quoted ?? bare) && root.at(quoted ?? bare) === module;
  });
  return isListed ? root : undefined;
}

export function environmentOf({ folder, machine }: Job): Environment {
  const isLeftOut = folder.nearestWith(WORK_FILE) && !workspaceOf(folder);
  const flags = machine.env("GOFLAGS") ?? "";
  return {
    // Go refuses a module that lies in a workspace and is not listed there.
    ...isLeftOut && { GOWORK: "off" },
    // Under -mod=mod it would rewrite go.mod.
    ...flags.includes("-mod=mod") && { GOFLAGS: flags.replace("-mod=mod", "-mod=readonly") },
  };
}
