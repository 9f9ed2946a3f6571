import { node as nodeLanguage } from "../node/language.ts";
import { stack as node } from "../node/stack.ts";
import type { Stack } from "../tool.ts";
import { denoCheck } from "./check.ts";
import { DENO_CONFIGS } from "./program.ts";
import { denoFmt, denoLint } from "./style.ts";

export const stack: Stack = {
  name: "Deno",
  family: "javascript",
  markers: DENO_CONFIGS,
  // A Node package may keep a deno.json only to publish itself.
  declines: (folder) =>
    folder.has("package.json") &&
    folder.find(["tsconfig.json", ...Object.keys(nodeLanguage.lockfiles)]) !== undefined,
  checkers: [denoCheck, denoLint],
  formatters: [denoFmt, ...node.formatters],
  programFolders: (folder) => [`${folder.path}/node_modules/.bin`],
};
