// What tsc reports that says nothing about the code.
import type { Diagnostic } from "../check.ts";
import type { Job } from "../tool.ts";
import { findInstalled } from "./installed.ts";
import { dependenciesOf } from "./package.ts";
import { readTsconfig } from "./tsconfig.ts";

const NO_INPUTS = "TS18003";
const MISSING_MODULE = /^Cannot find module '([^']*)'/;
const MISSING_PACKAGE =
  /^(?:Cannot find (?:module|type definition file for)|Could not find a declaration file for module) '((?:@[^/']+\/)?[^/':]+)/;
/** SvelteKit and React Router write these for a new route when their server next runs. */
const ROUTE_TYPES = /^\.\/(\$types|\+types\/)/;
const COMPONENT = /\.(vue|svelte|astro)$/;
/** What follows from missing packages: implicit `any`, no JSX runtime, and no globals of Node. */
const WITHOUT_PACKAGES = /^TS(7006|7026|7031|2875|2580|2582|2591|2593)$/;

const moduleIn = ({ message }: Diagnostic): string => MISSING_MODULE.exec(message)?.[1] ?? "";

/** Plain tsc cannot see into components, and says so of every import of one. */
export const importsComponent = (finding: Diagnostic): boolean => COMPONENT.test(moduleIn(finding));

export function missingPackage(finding: Diagnostic): string[] {
  const name = MISSING_PACKAGE.exec(finding.message)?.[1];
  if (!name) return [];
  const types = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
  return moduleIn(finding) ? [name, types] : [types];
}

export function withoutNoise(findings: readonly Diagnostic[], job: Job): Diagnostic[] {
  const own = withoutNested(findings, job)
    // A jsconfig has tsc read the scripts of packages that bring no types.
    .filter(({ file }) => !/\/node_modules\/.*\.[cm]?js$/.test(file))
    .filter((each) => each.code !== NO_INPUTS && !ROUTE_TYPES.test(moduleIn(each)));
  if (findInstalled(job.choice.folder.path)) return own;
  // Nothing is installed yet, as in a fresh clone.
  const declared = job.folder.lineage().flatMap(dependenciesOf);
  const isAbsent = (each: Diagnostic) =>
    declared.some((name) => `${moduleIn(each)}/`.startsWith(`${name}/`));
  return own.some(isAbsent)
    ? own.filter((each) => !isAbsent(each) && !WITHOUT_PACKAGES.test(each.code))
    : own;
}

/** A config that names no files also takes in the projects below it, without their options. */
function withoutNested(findings: readonly Diagnostic[], { folder, choice }: Job) {
  if (readTsconfig(folder, choice.config).inputs.length > 0) return findings;
  return findings.filter(({ file, hides }) => {
    const home = file && folder.folderOf(file).nearestWith("tsconfig.json");
    return hides || !home || home === folder || !home.lineage().includes(folder);
  });
}
