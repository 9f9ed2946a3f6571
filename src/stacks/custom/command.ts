// A command of the custom stack or of `extraChecks`, as a Check.
import { isDirectory, isFile } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import { basename, dirname, join, resolve } from "../../platform/paths.ts";
import { findProgram } from "../../platform/process.ts";
import { stripAnsi } from "../../platform/text.ts";
import type { Check, CheckOutcome, Diagnostic, Tree } from "../check.ts";
import { findInProject } from "../detect.ts";
import { inCopy, toDiagnostics } from "../diagnostics.ts";
import type { Folder } from "../folder.ts";
import { couldNotCheck, countdown, launch, unreadable } from "../launch.ts";
import { STACKS } from "../stacks.ts";
import { readCommandOutput } from "./output.ts";
import type { CustomCommand } from "./stack.ts";

const MAX_OUTPUT = 4000;
/** What shells exit with when a program cannot be run, or is not found. */
const DID_NOT_RUN = [126, 127];

/** With `files`, the command runs once for each, with its path appended. */
interface UserCommand extends Pick<Check, "tool" | "role" | "reason" | "files" | "waitsForStop"> {
  readonly command: CustomCommand;
  readonly project: Folder;
  readonly seconds: number;
}

export function findCommand(
  [name]: CustomCommand,
  project: Folder,
  machine: Machine,
): string | undefined {
  if (!/[/\\]/.test(name)) return findInProject(name, project, STACKS, machine);
  const path = resolve(project.path, name);
  return findProgram(basename(path), machine, [dirname(path)]);
}

export function commandCheck(spec: UserCommand, machine: Machine): Check {
  const { command, project, seconds: _, ...shown } = spec;
  const program = findCommand(command, project, machine);
  return {
    ...shown,
    id: `${spec.role}:${project.relativePath}:${spec.tool}:${command.join(" ")}`,
    project: project.relativePath,
    program,
    run: (tree, others = spec.files) =>
      runCommand({ ...spec, files: spec.files && others }, program, tree).catch(couldNotCheck),
  };
}

async function runCommand(
  spec: UserCommand,
  program: string | undefined,
  tree: Tree,
): Promise<CheckOutcome> {
  const cwd = join(tree.root, spec.project.relativePath);
  const args = spec.command.slice(1).map((arg) => inCopy(arg, tree));
  const paths = spec.files?.map((file) => join(tree.root, file)).filter(isFile);
  const runs = isDirectory(cwd) ? paths?.map((path) => [...args, path]) ?? [args] : [];
  // A script of the project may find the files to check from its own place.
  const ownScript = program && /[/\\]/.test(spec.command[0]) ? inCopy(program, tree) : "";
  const timeLeft = countdown(spec.seconds);
  const findings: Diagnostic[][] = [];
  for (const each of runs) {
    const options = { cwd, timeoutMs: timeLeft(), endLeftovers: true };
    const output = await launch(isFile(ownScript) ? ownScript : program, each, options);
    if (DID_NOT_RUN.includes(output.code)) throw unreadable(output, tree.root);
    const found = readCommandOutput(output, cwd);
    if (output.code !== 0 && found.length === 0) {
      const said = stripAnsi(`${output.stdout}${output.stderr}`).trim().slice(-MAX_OUTPUT);
      return {
        kind: "failed",
        exitCode: output.code,
        output: said.replaceAll(`${tree.root}/`, ""),
      };
    }
    findings.push(found);
  }
  return { kind: "checked", diagnostics: toDiagnostics(findings.flat(), tree) };
}
