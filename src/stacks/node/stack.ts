import { asString } from "../../platform/json.ts";
import { dirname, join } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import type { Stack } from "../tool.ts";
import { biomeFormat, biomeLint } from "./biome.ts";
import { eslint } from "./eslint.ts";
import { oxfmt } from "./oxfmt.ts";
import { oxlint } from "./oxlint.ts";
import { dependenciesOf, usesRelease, versionsOf } from "./package.ts";
import { prettier } from "./prettier.ts";
import { svelteCheck } from "./svelte_check.ts";
import { tsc } from "./tsc.ts";

export const stack: Stack = {
  name: "JavaScript and TypeScript",
  family: "javascript",
  markers: ["tsconfig.json", "package.json", "jsconfig.json"],
  checkers: [tsc, svelteCheck, eslint, biomeLint, oxlint],
  otherCheckers: ["xo", "standard", "ts-standard", "jshint", "flow-bin"],
  formatters: [prettier, biomeFormat, oxfmt],
  programFolders(folder) {
    // Node also resolves packages from the checkout that holds a worktree or a submodule.
    const outer = folder === folder.root && repositoryRoot(dirname(folder.path));
    return [...folder.has("node_modules") ? [folder.path] : [], ...outer ? [outer] : []]
      .map((path) => join(path, "node_modules/.bin"));
  },
  packageName: (folder) => asString(folder.value("package.json", "name")),
  dependencies: dependenciesOf,
  usesRelease,
  versions: versionsOf,
};
