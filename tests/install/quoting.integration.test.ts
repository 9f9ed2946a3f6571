import assert from "node:assert/strict";
import * as fc from "fast-check";
import { commandLine } from "../../src/hosts/setup/quoting.ts";
import { isOurHandler } from "../../src/hosts/setup/registration.ts";
import { CONDA_BIN, Sandbox } from "../support/sandbox.ts";

const pieces = [..." '\"$`!&;|()<>{}[]*?~#%=,@^é日😀‘’“”\t", "a", "$HOME", "$(x)", "''", "--"];
const folder = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 });
const samples = await fc.sample(folder, { seed: 20_260_214, numRuns: 150 });
const names = ["plain", `Zoë O'Brien's "$files"`, ...samples];

const pwsh = [`${CONDA_BIN}/pwsh`, "-NoProfile", "-NonInteractive", "-Command"];

for (
  const [dialect, name, shell] of [
    ["posix", "sh", ["/bin/sh", "-c"]],
    ["posix", "bash", ["bash", "-c"]],
    ["posix", "zsh", [`${CONDA_BIN}/zsh`, "-c"]],
    ["powershell", "PowerShell", pwsh],
    ["bash-or-powershell", "bash", ["bash", "-c"]],
    ["bash-or-powershell", "PowerShell", pwsh],
  ]
) {
  Deno.test(`${dialect} quoting starts the right program in real ${name}`, async () => {
    using box = new Sandbox({}, { git: false });
    const paths = names.map((each, i) => `${box.home}/${i}${each}/clawback`);
    for (const path of paths) box.write({ [path]: `#!/bin/sh\nprintf '%s\\n' "$0 $*"\n` });
    const lines = paths.map((path) => commandLine([path, "hook", "codex"], dialect));
    const { stdout, stderr } = await box.run([...shell, lines.join("\n")]);
    assert.equal(stderr, "");
    assert.deepEqual(stdout.trimEnd().split("\n"), paths.map((path) => `${path} hook codex`));
    assert.deepEqual(lines.filter((command) => !isOurHandler({ command })), []);
  });
}

Deno.test("Windows paths are written as each shell needs them", () => {
  const line = (folder, dialect) => commandLine([`C:/${folder}/clawback.exe`, "hook"], dialect);
  for (const dialect of ["cmd", "powershell", "bash-or-powershell"]) {
    assert.equal(line("me", dialect), "C:/me/clawback.exe hook");
  }
  assert.equal(line("a & b", "cmd"), `"C:/a & b/clawback.exe" hook`);
  assert.equal(line("O'B $x", "powershell"), `& 'C:/O''B $x/clawback.exe' hook`);
  assert.equal(line("a b", "bash-or-powershell"), `C:/'a b/clawback.exe' hook`);
  assert.throws(() => line("%TEMP%", "cmd"), /would expand/);
});
