import { asObject, parseJson } from "../../platform/json.ts";
import { finding, firstLine } from "../diagnostics.ts";
import type { Folder } from "../folder.ts";
import type { Checker } from "../tool.ts";
import { SCRIPTS } from "./extensions.ts";
import { missingPackage, withoutNoise } from "./ts_false_errors.ts";
import { checkedJsconfig } from "./tsconfig.ts";

const hasTypedProject = (folder: Folder): boolean =>
  folder.has("tsconfig.json") || checkedJsconfig(folder) !== undefined;

/** It reports all that tsc would, and so takes its place in a project that has components. */
export const svelteCheck: Checker = {
  name: "svelte-check",
  role: "typecheck",
  extensions: [...SCRIPTS, ".svelte"],
  packages: ["svelte-check"],
  // tsc's record finds the typed projects, and hands them over.
  expand: (choice) => choice.folder.lineage().some(hasTypedProject) ? [] : [choice],
  calls: [{
    commands: ["svelte-check", "sv check"],
    passed: "--ignore= --compiler-warnings= --diagnostic-sources=",
    valued: "--tsconfig --output --threshold --workspace",
    strict: / --fail-on-warnings /,
  }],
  missingPackage,
  async check(job) {
    const config = job.choice.config ?? job.folder.find(["jsconfig.json"]);
    const project = config ? ["--tsconfig", `./${config}`] : ["--no-tsconfig"];
    const args = ["--output", "machine-verbose", ...project, ...job.flags];
    return withoutNoise(await job.run(args), job);
  },
  read({ stdout }) {
    if (!/^\d+ COMPLETED /m.test(stdout)) return undefined;
    return [...stdout.matchAll(/^\d+ (\{.*)$/gm)].map(([, report]) => {
      const { type: severity, filename: file, start, message, code } = asObject(parseJson(report));
      const { line, character: column } = asObject(start);
      const isTyped = typeof code === "number";
      const said = { code: isTyped ? `TS${code}` : code, message: firstLine(message), severity };
      // A component that Svelte cannot compile has no types to check.
      const hides = severity === "ERROR" && !isTyped ? "file" : undefined;
      return finding({ file, line: Number(line) + 1, column, ...said }, hides);
    });
  },
};
