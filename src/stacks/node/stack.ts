import { asString } from "../../platform/json.ts";
import { dirname, join } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import type { Stack } from "../tool.ts";
import { biomeFormat, biomeLint } from "./biome.ts";
import { eslint } from "./eslint.ts";
import { imports } from "./imports.ts";
import { oxfmt } from "./oxfmt.ts";
import { oxlint } from "./oxlint.ts";
import { dependenciesOf, usesRelease, versionsOf } from "./package.ts";
import { prettier } from "./prettier.ts";
import { svelteCheck } from "./svelte_check.ts";
import { tsc } from "./tsc.ts";

const MANAGERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun" };

export const stack: Stack = {
  name: "JavaScript and TypeScript",
  family: "javascript",
  markers: ["tsconfig.json", "package.json", "jsconfig.json"],
  checkers: [tsc, svelteCheck, eslint, biomeLint, oxlint],
  otherCheckers: ["xo", "standard", "ts-standard", "jshint", "flow-bin"],
  formatters: [prettier, biomeFormat, oxfmt],
  imports,
  generators: {
    ".next": "npx next typegen",
    ".nuxt": "npx nuxi prepare",
    ".svelte-kit": "npx svelte-kit sync",
    ".astro": "npx astro sync",
    ".react-router": "npx react-router typegen",
    ".prisma": "npx prisma generate",
  },
  asTyped(call, folder) {
    const manager = Object.entries(MANAGERS).find(([lockfile]) => folder.nearestWith(lockfile));
    return call.replace(/^npm/, manager?.[1] ?? "npm");
  },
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
