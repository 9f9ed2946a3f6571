import { asNumber, asObject, asString, parseJson } from "../../platform/json.ts";
import type { Diagnostic } from "../check.ts";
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
    return withoutNoise(
      await job.run(["--output", "machine-verbose", ...project, ...job.flags]),
      job,
    );
  },
  read({ stdout }) {
    if (!/^\d+ COMPLETED /m.test(stdout)) return undefined;
    return [...stdout.matchAll(/^\d+ (\{.*)$/gm)].map(([, report]): Diagnostic => {
      const { type, filename, start, message, code } = asObject(parseJson(report));
      return {
        file: asString(filename) ?? "",
        line: (asNumber(asObject(start).line) ?? -1) + 1,
        column: asNumber(asObject(start).character),
        code: typeof code === "number" ? `TS${code}` : asString(code) ?? "",
        message: (asString(message) ?? "").split("\n", 1)[0],
        severity: type === "ERROR" ? "error" : "warning",
        // A component that Svelte cannot compile has no types to check.
        hides: type === "ERROR" && typeof code !== "number" ? "file" : undefined,
      };
    });
  },
};
