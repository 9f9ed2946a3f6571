import { writeAtomic } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import type { Diagnostic } from "../check.ts";
import { finding, linesOf } from "../diagnostics.ts";
import { SCRIPTS } from "../node/extensions.ts";
import type { Checker, Job } from "../tool.ts";
import { DENO_CONFIGS, denoProgram, setting } from "./program.ts";

const HEADLINE = /^(?:error: )?(?:(TS\d+) \[(ERROR|WARN)\w*\]: |(?<=error: ))(.*)$/;
const POSITION = /\bat (file:\/\/\S+):(\d+):(\d+)$/;
/** A dependency that is not on this machine yet is no fault of the code. */
const NOT_DOWNLOADED =
  /^ +\d+: error sending request|^error: .*(--cached-only|failed to load|Failed (loading|caching)|Import '\S+' failed)/i;

/** Keeps it from writing deno.lock, node_modules or vendor. */
function readOnlyFlags({ folder, cache }: Job): string[] {
  const lock = join(cache, "deno.lock");
  const hasLock = folder.has("deno.lock");
  if (hasLock) writeAtomic(lock, folder.text("deno.lock"));
  const flags = hasLock ? [`--lock=${lock}`, "--frozen=false"] : ["--no-lock"];
  if (setting(folder, "vendor") && !folder.has("vendor")) flags.push("--vendor=false");
  if (setting(folder, "nodeModulesDir") || setting(folder, "vendor")) {
    flags.push(`--node-modules-dir=${folder.has("node_modules") ? "manual" : "none"}`);
  }
  return flags;
}

export const denoCheck: Checker = {
  ...denoProgram,
  name: "deno check",
  role: "typecheck",
  extensions: SCRIPTS,
  expand(choice) {
    const root = choice.folder.lineage().find((folder) => setting(folder, "workspace"));
    return [root ? { ...choice, folder: root, config: root.find(DENO_CONFIGS) } : choice];
  },
  calls: [{ commands: ["deno check"], valued: "-c --config --lock", takesPaths: true }],
  check: (job) =>
    job.run(["check", "--quiet", ...readOnlyFlags(job), ...job.paths.length ? job.paths : ["."]]),
  harmlessFailure: /No (target|matching) files found/,
  read({ stderr }) {
    const lines = linesOf(stderr);
    if (lines.some((text) => NOT_DOWNLOADED.test(text))) return undefined;
    const findings: Diagnostic[] = [];
    let headline: RegExpExecArray | null = null;
    for (const text of lines) {
      headline = HEADLINE.exec(text) ?? headline;
      const [, file, line, column] = POSITION.exec(text) ?? [];
      if (!headline || !file) continue;
      const [, code, severity, said] = headline;
      const parts = { file, line, column, code, severity, message: said.replace(POSITION, "") };
      // Without a code, it never got as far as the types.
      findings.push(finding(parts, code ? undefined : "project"));
      headline = null;
    }
    return findings;
  },
};
