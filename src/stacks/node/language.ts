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
  checkerPrograms: [
    "tsc",
    "vue-tsc",
    "eslint",
    "biome",
    "oxlint",
    "prettier",
    "tsgo",
    "svelte-check",
    "oxfmt",
  ],
  readOnlyCheckers: ["tsc", "vue-tsc", "eslint", "oxlint", "tsgo", "svelte-check"],
  runnerNames: ["jest", "vitest", "mocha"],
  checkerConfig:
    /^(?:[tj]sconfig[\w.-]*\.json|\.?(?:eslint|oxlint|stylelint)(?:rc|\.config)[\w.]*|\.(?:eslint|stylelint)ignore|\.?biome\.jsonc?|(?:jest|vitest)\.config\.\w+)$/,
  manifests: ["package.json"],
  suppression:
    /(?<=(?:\/\/|\/\*|<!--|#) {0,3})(?:@ts-(?:ignore|nocheck|expect-error)|(?:eslint|oxlint|stylelint|tslint)[-:]disable|biome-ignore|@vue-ignore)/,
  tests: async () => [(await import("./tests.ts")).javascript],
  tools: async () => (await import("./stack.ts")).node,
};
