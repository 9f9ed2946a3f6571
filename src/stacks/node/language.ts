import type { Language } from "../language.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";

const install = (manager: string) => `change package.json and run \`${manager} install\``;

export const node: Language = {
  extensions: [...SCRIPTS, ...COMPONENTS],
  lockfiles: {
    "package-lock.json": install("npm"),
    "npm-shrinkwrap.json": install("npm"),
    "yarn.lock": install("yarn"),
    "pnpm-lock.yaml": install("pnpm"),
    "bun.lock": install("bun"),
    "bun.lockb": install("bun"),
  },
  dependencyFolders: ["node_modules", ".pnpm-store"],
  vendorFolders: [".yarn"],
  outputFolders: [".next", ".nuxt", ".svelte-kit", ".output"],
  caches: [".eslintcache", ".turbo", ".parcel-cache", "*.tsbuildinfo"],
  readOnlyCheckers: ["tsc", "vue-tsc", "eslint", "oxlint", "tsgo", "svelte-check"],
  runnerNames: ["jest", "vitest", "mocha"],
  commands: {
    npm: { looks: "ls view", upkeep: "ci" },
    playwright: { checks: "test" },
    biome: { checks: "check lint ci" },
  },
  packageManagers: ["npm", "pnpm", "yarn", "bun"],
  taskRunners: {
    npm: {
      source: "package",
      verbs: "run run-script",
      bare: "test t tst it cit install-test",
      valued: "-w --workspace --loglevel",
      folder: "--prefix -C",
      elsewhere: "-w --workspace --workspaces",
    },
    "pnpm yarn bun": {
      source: "package",
      verbs: "run recursive foreach workspaces",
      valued: "-F --filter --reporter --workspace-concurrency",
      folder: "-C --dir --cwd",
      elsewhere: "-F --filter -r --recursive -w -A --all",
    },
    "run-s run-p npm-run-all npm-run-all2": { source: "package", many: true },
    "turbo lerna": {
      verbs: "run",
      valued: "-F --filter --scope",
      inert: "--dry --dry-run",
      many: true,
    },
    nx: {
      verbs: "run run-many affected",
      naming: "-t --target --targets",
      valued: "-p --projects",
    },
  },
  conventions: () => import("./conventions.ts"),
  tools: () => import("./stack.ts"),
  testRunners: () => import("./run_tests.ts"),
};
