// Of the TypeScript projects that a change reaches, those to run: each program once.
import { dirname, isWithin, join } from "../../platform/paths.ts";
import { knowsEveryUse } from "../as_project.ts";
import { finding } from "../diagnostics.ts";
import type { Repository } from "../repository.ts";
import type { Checker, Need, Use } from "../tool.ts";
import { bindingUses } from "../uses.ts";
import { hasExtension } from "../walk.ts";
import { TYPESCRIPT } from "./extensions.ts";
import { checkedConfigs } from "./ts_calls.ts";
import { withReferences } from "./ts_projects.ts";
import { missingBaseOf, readTsconfig } from "./tsconfig.ts";

const isEnforced = ({ use }: { use?: Use }): boolean => use?.weight === "enforced";

export function selectPrograms(needs: readonly Need[], repository: Repository): Need[] {
  const { root } = repository;
  const checked = checkedConfigs(repository).flatMap(({ path, use }) =>
    withReferences(root, [path]).map((config) => ({ path: config.path, use }))
  );
  const programs = needs.map((need) => {
    const config = readTsconfig(root, join(need.choice.folder.path, need.choice.config ?? ""));
    const uses = checked.filter(({ path }) => path === config.path).map(({ use }) => use);
    const [use] = bindingUses(uses).sort((a, b) => b.options.length - a.options.length);
    return { need, config, use };
  });
  type Program = typeof programs[number];

  // A config that inherits `include` from another folder's has that one's files, and none of its own.
  const originalOf = ({ config, use }: Program) =>
    programs.find(({ config: base }) =>
      config.bases.includes(base.path) && dirname(base.path) !== dirname(config.path) &&
      base.inputs.length > 0 && `${base.inputs}` === `${config.inputs}` &&
      (!use || JSON.stringify(base.options) === JSON.stringify(config.options))
    );

  const isKnown = checked.length > 0 && knowsEveryUse(needs[0].choice, repository);
  const runsInCi = checked.some(isEnforced);
  const kept = new Set(programs.filter(({ use }) => use || !isKnown));
  for (const file of new Set(needs.flatMap(({ edited }) => edited))) {
    const path = join(root.path, file);
    const names = ({ config }: Program) => config.names(path);
    if (hasExtension(file, TYPESCRIPT) && [...kept].some(names)) continue;
    const above = programs.filter(({ config }) => isWithin(dirname(config.path), path));
    const owners = programs.some(names) ? programs.filter(names) : above;
    const depthOf = (each: Program) => above.includes(each) ? dirname(each.config.path).length : 0;
    const depth = Math.max(...owners.map(depthOf));
    for (const owner of owners) if (depthOf(owner) === depth) kept.add(owner);
  }
  return [...new Set([...kept].map((program) => originalOf(program) ?? program))]
    .map(({ need, use }) => {
      const { tool, folder } = need.choice;
      const isEdited = need.edited.some((file) => isWithin(folder.path, join(root.path, file)));
      const choice = { ...need.choice, use, tool: isEdited ? tool : ifConfigured(tool) };
      return { ...need, choice: { ...choice, isUnenforced: runsInCi && !isEnforced({ use }) } };
    });
}

/** Without its base, as before `nuxi prepare`, a project's errors mostly mean nothing, and take long to find. */
const ifConfigured = (tool: Checker): Checker => ({
  ...tool,
  check(job) {
    const base = missingBaseOf(job.folder, job.choice.config ?? "");
    if (!base) return tool.check(job);
    const parts = { code: "TS5083", message: `Cannot read file '${base}'.` };
    return Promise.resolve([finding(parts, "project")]);
  },
});
