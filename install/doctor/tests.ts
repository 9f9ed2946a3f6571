import type { Config } from "../../src/config/model.ts";
import { trustsTests } from "../../src/config/trust.ts";
import { type Diagnosis, note, ok } from "../../src/hosts/setup/diagnosis.ts";
import type { Surroundings } from "../../src/hosts/setup/setup.ts";
import { realPath } from "../../src/platform/files.ts";
import { repositoryRoot } from "../../src/platform/repository.ts";
import { findSandbox } from "../../src/platform/sandbox.ts";
import { planSuites } from "../../src/stacks/mod.ts";

const TRUST =
  `run "clawback trust --tests", which lets this project's tests run with all your rights`;

/** Whether the project's tests run at a stop, and what it takes if they do not. */
export async function examineTests(
  { machine, cwd }: Surroundings,
  { hooks }: Config,
): Promise<Diagnosis[]> {
  const root = repositoryRoot(realPath(cwd));
  if (!root || hooks["test-gate"] === "off" || hooks["stop-verify"] === "off") return [];
  const runners = new Set((await planSuites(root)).map(({ runner }) => runner.name));
  if (runners.size === 0) return [];
  const tests = `tests (${[...runners].join(", ")})`;
  const found = await findSandbox(machine);
  if (!("problem" in found)) return [ok(`${tests} run in ${found.name}, which passed its probe`)];
  if (trustsTests(machine, root)) {
    return [ok(`${tests} run with no sandbox, as you trust them and ${found.problem}`)];
  }
  const fix = machine.os === "linux"
    ? `install bubblewrap and let it make user namespaces, or ${TRUST}`
    : TRUST;
  return [note(`${tests} are not run at a stop, as ${found.problem}`, fix)];
}
