// Breakage that a plain comparison would not show: changed packages, and code that was never compiled.
import { assertBlocked, assertSilent, assertWarned, typescriptProject } from "../support/gate.ts";
import { CONDA_BIN } from "../support/sandbox.ts";
import { json, sampleProject, stopAfter } from "../support/stacks.ts";

const TYPES = "node_modules/@acme/pad/index.d.ts";
const manifest = (dependencies) => ({ "package.json": json({ dependencies }) });
const withPad = () =>
  typescriptProject({
    ...manifest({ "@acme/pad": "1", "absent": "1", "@types/absent": "1" }),
    [TYPES]: "export function pad(): void;\n",
    "src/use.ts": 'import { pad } from "@acme/pad";\nimport * as a from "absent";\npad();\n',
  });

Deno.test("removing a package that is still imported blocks, and one never installed does not", async () => {
  using box = withPad();
  assertBlocked(
    await stopAfter(box, { ...manifest({ absent: "1" }), [TYPES]: null }),
    "src/use.ts:1",
  );
});

Deno.test("removing a Python package that is still imported blocks", async () => {
  const project = (list) => ({
    "pyproject.toml": `[project]\ndependencies = [${list}]\n[tool.mypy]\n`,
  });
  using box = sampleProject("python", {
    ...project('"pad"'),
    ".gitignore": ".venv\n",
    "use.py": "import pad\n",
  });
  await box.run([`${CONDA_BIN}/python`, "-m", "venv", "--without-pip", ".venv"]);
  const [{ name }] = Deno.readDirSync(box.path(".venv/lib"));
  const stub = `.venv/lib/${name}/site-packages/pad-stubs/__init__.pyi`;
  box.write({ [stub]: "" });
  assertBlocked(await stopAfter(box, { ...project(""), [stub]: null }), "use.py:1");
});

Deno.test("errors that may come from an upgrade are told to the user, but not after an addition", async () => {
  using box = withPad();
  const packages = { "@acme/pad": "1", "absent": "1", "added": "1" };
  assertSilent(await stopAfter(box, manifest(packages)));
  const upgrade = {
    ...manifest({ ...packages, "@acme/pad": "2" }),
    [TYPES]: "export function pad(n: 1): void;\n",
  };
  assertWarned(await stopAfter(box, upgrade), /could not check.*new version of @acme\/pad\./);
});

const GO_ERROR = 'package calc\n\nvar Old int = "old"\n';
const RUST_ERROR = 'pub const OLD: i32 = "old";\n';
const crate = (name, rest = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
const workspace = (dependencies) => ({
  "Cargo.toml": crate("sample", `[workspace]\nmembers = ["base"]\n[dependencies]\n${dependencies}`),
  "base/Cargo.toml": crate("base"),
  "base/src/lib.rs": RUST_ERROR,
});

for (
  const [stack, place, files, hides] of [
    ["go", "an imported package", { "calc/old.go": GO_ERROR }, true],
    ["go", "a package that only its tests use", {
      "old/old.go": GO_ERROR,
      "old/old_test.go": "package calc\n",
      "checks/only_test.go": "package checks\n",
    }, false],
    ["rust", "the library of a program", { "src/lib.rs": RUST_ERROR }, true],
    ["rust", "a crate that another needs", workspace('base = { path = "base" }\n'), true],
    ["rust", "a crate that none needs", workspace(""), false],
  ]
) {
  Deno.test(`an old ${stack} error in ${place} is ${hides ? "told to the user" : "passed over"}`, async () => {
    using box = sampleProject(stack, files);
    const file = stack === "go" ? "main.go" : "src/main.rs";
    const reply = await stopAfter(box, { [file]: `${box.read(file)}// More.\n` });
    if (hides) assertWarned(reply, /could not check.*stops at an older error in/);
    else assertSilent(reply);
  });
}
