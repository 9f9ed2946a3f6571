// How projects call Cargo, and what of that is handed on.
import type { Folder } from "../folder.ts";
import type { Repository } from "../repository.ts";
import type { Job, PassedOption, Tool, ToolUsage } from "../tool.ts";
import { bindingUses, flagsOf, usesOf } from "../uses.ts";
import { workspaceOf } from "./manifest.ts";

const LOCKING = "--locked --frozen";
const FEATURES = "--all-features --features= -F=";
const DENIES = "(?:-D ?|--deny[ =])warnings ";
const BY_VARIABLE = ` RUSTFLAGS=(?:(?! [A-Z_]+=).)*?${DENIES}`;
export const MANIFEST_PATH = / --manifest-path[ =](\S*?)(?:Cargo\.toml)? /;

export const CHECK_CALLS: readonly ToolUsage[] = [{
  commands: ["cargo check", "cargo-check"],
  passed: `${LOCKING} ${FEATURES}`,
  strict: new RegExp(BY_VARIABLE),
  unless: / (--target|-p|--package)[ =]/,
  movesTo: MANIFEST_PATH,
}, {
  commands: ["cargo build", "cargo test", "cargo nextest"],
  passed: LOCKING,
  strict: new RegExp(BY_VARIABLE),
  movesTo: MANIFEST_PATH,
}];

export const CLIPPY_CALLS: readonly ToolUsage[] = [{
  commands: ["cargo clippy", "cargo-clippy", "clippy", "clippy-check"],
  passed:
    `${LOCKING} ${FEATURES} --no-default-features --workspace --all -p= --package= --exclude= ` +
    "--all-targets --lib --bins --tests --examples --benches -A= -W= -D= --allow= --warn= --deny=",
  strict: new RegExp(` ${DENIES}|${BY_VARIABLE}`),
  unless: / --fix /,
  movesTo: MANIFEST_PATH,
}];

const cargoTest: Tool = {
  name: "cargo test",
  extensions: [".rs"],
  calls: [{
    commands: ["cargo test", "cargo nextest", "cargo llvm-cov"],
    passed: `${FEATURES} --no-default-features`,
    unless: / --doc /,
    movesTo: MANIFEST_PATH,
  }],
};

/** The features that the project turns on for its tests. None if it also runs them plain. */
export function testFeatures(crate: Folder, repository: Repository): string[] {
  const uses = usesOf(cargoTest, repository).filter(({ folder }) =>
    folder !== undefined && workspaceOf(repository.root.at(folder)) === workspaceOf(crate)
  );
  return bindingUses(uses).map((use) => flagsOf(use)).sort((a, b) => a.length - b.length)[0] ?? [];
}

const isLevel = ({ name }: PassedOption): boolean => /^(-[AWD]|--(allow|warn|deny))$/.test(name);
const isLocking = ({ name }: PassedOption): boolean => LOCKING.split(" ").includes(name);
const spell = ({ name, value }: PassedOption): string[] =>
  value === undefined ? [name] : [name, value];

export function argumentsOf({ choice: { use, tool, folder } }: Job) {
  const options = use?.options ?? [];
  const selection = options.filter((each) => !isLevel(each) && !isLocking(each)).flatMap(spell);
  // Warnings are made errors afterwards: denied here, one would stop the crates that follow.
  const lints = options.filter((each) => isLevel(each) && each.value !== "warnings").flatMap(spell);
  // Stricter lints hold only for the crates and targets that the project applies them to.
  const isExact = tool.role === "lint" &&
    (selection.length + lints.length > 0 || use?.allowedWarnings !== undefined);
  const namesCrates = selection.some((word) => /^(--workspace|--all|-p|--package)$/.test(word));
  if (!namesCrates && (!isExact || use?.folder !== folder.relativePath)) {
    selection.push("--workspace");
  }
  return {
    selection,
    isExact,
    lints: lints.length > 0 ? ["--", ...lints] : [],
    isLocked: options.some(isLocking),
  };
}
