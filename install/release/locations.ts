import { dirname, join, normalize } from "../../src/platform/paths.ts";

export const ROOT: string = dirname(dirname(normalize(import.meta.dirname ?? ".")));
export const BINARY: string = join(
  ROOT,
  `dist/clawback${Deno.build.os === "windows" ? ".exe" : ""}`,
);
export const BUNDLE: string = join(ROOT, "dist/bundle/main.js");

/** Where `./dev` puts the real tools. */
export const NODE_MODULES: string = join(ROOT, ".tools/npm/node_modules");
export const CONDA_BIN: string = join(ROOT, ".tools/conda/bin");
