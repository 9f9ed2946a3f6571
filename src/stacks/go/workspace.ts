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

/** Go refuses a module that lies in a workspace and is not listed there. */
export const ofWorkspace = (module: Folder): Environment =>
  module.nearestWith(WORK_FILE) && !workspaceOf(module) ? { GOWORK: "off" } : {};

export function environmentOf({ folder, machine }: Job): Environment {
  // Under -mod=mod it would rewrite go.mod.
  const GOFLAGS = machine.env("GOFLAGS")?.replace("-mod=mod", "-mod=readonly");
  return { ...ofWorkspace(folder), ...GOFLAGS && { GOFLAGS } };
}
