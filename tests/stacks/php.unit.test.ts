// PHP's tools have never been run. Scripts stand in for them, and print reports in the shapes that
// the tools' own sources write.
import assert from "node:assert/strict";
import { reviewEdit } from "../../src/stacks/edit/review.ts";
import { planChecks } from "../../src/stacks/plan.ts";
import { Sandbox } from "../support/sandbox.ts";
import { json, scopeOf } from "../support/stacks.ts";

const FILE = "app/É [1].php";
const PACKAGES = {
  phpstan: "phpstan/phpstan",
  pint: "laravel/pint",
  "php-cs-fixer": "friendsofphp/php-cs-fixer",
};

/** `@` in the report stands for the file's absolute path. */
function phpProject(tool, exitCode, report, files = {}) {
  const box = new Sandbox({
    "composer.json": json({ "require-dev": { [PACKAGES[tool]]: "*" } }),
    [FILE]: "<?php\n",
    ...files,
  }, { git: false });
  const text = typeof report === "string" ? report : JSON.stringify(report).replaceAll("/", "\\/");
  box.writeProgram(
    `vendor/bin/${tool}`,
    `const pao = ${tool === "phpstan"} ? " pao=" + Deno.env.get("PAO_DISABLE") : "";
    Deno.writeTextFileSync("${box.home}/calls", Deno.args.join(" ") + pao + "\\n", { append: true });
    console.log(${JSON.stringify(text.replaceAll("@", box.path(FILE)))});
    Deno.exit(${exitCode});`,
  );
  return box;
}

async function check(box, files = [FILE]) {
  const { checks: [only] } = await planChecks(box.project, files, scopeOf(box));
  const outcome = await only.run({
    root: box.project,
    liveRoot: box.project,
    cacheFolder: box.state,
  });
  return outcome.diagnostics?.map(({ file, line, code, hides }) =>
    [`${file}:${line}`, code, hides].filter(Boolean).join(" ")
  ) ?? outcome.kind;
}

const stan = (files, errors = []) => ({ totals: { errors: errors.length }, files, errors });
const said = (message, identifier) => ({
  errors: 1,
  messages: [{ message, line: 7, ignorable: true, identifier }],
});
const fixer = (...files) => ({ files, time: { total: 0.1 }, memory: 16 });

for (
  const [tool, name, exitCode, report, expected] of [
    ["phpstan", "no errors", 0, stan([]), []],
    ["phpstan", "an error", 1, stan({ "@": said("Function f not found.", "function.notFound") }), [
      `${FILE}:7 function.notFound`,
    ]],
    [
      "phpstan",
      "an error in a trait",
      1,
      stan({ "@ (in context of class App\\User)": said("No.") }),
      [`${FILE}:7`],
    ],
    [
      "phpstan",
      "a syntax error",
      1,
      stan({ "@": said("Syntax error, unexpected EOF on line 7", "phpstan.parse") }),
      [`${FILE}:7 phpstan.parse project`],
    ],
    ["phpstan", "a crash", 1, stan([], ["Child process error (exit code 255)"]), "could-not-check"],
    [
      "phpstan",
      "no report",
      255,
      "PHP Fatal error: Allowed memory size exhausted",
      "could-not-check",
    ],
    ["pint", "a clean file", 0, fixer(), []],
    ["pint", "its JSON", 1, fixer({ name: "@", appliedFixers: ["single_quote"] }), [
      `${FILE}:0 single_quote`,
    ]],
    ["pint", "a pass, as it tells agents", 0, { result: "pass" }, []],
    ["pint", "a failure, as it tells agents", 1, {
      result: "fail",
      files: [{ path: FILE, fixers: ["braces"] }],
    }, [`${FILE}:0 braces`]],
    ["pint", "a failure with no file", 1, fixer(), "could-not-check"],
    ["php-cs-fixer", "a clean file", 0, fixer(), []],
    ["php-cs-fixer", "two rules", 8, fixer({ name: FILE, appliedFixers: ["a", "b"] }), [
      `${FILE}:0 a`,
      `${FILE}:0 b`,
    ]],
    ["php-cs-fixer", "a broken config", 16, "Invalid configuration", "could-not-check"],
  ]
) {
  Deno.test(`${tool} (never run) is read right on ${name}`, async () => {
    using box = phpProject(tool, exitCode, report);
    assert.deepEqual(await check(box), expected);
  });
}

for (
  const [tool, files, expected] of [
    ["phpstan", {}, /^analyse --error-format=json .* \.\/app pao=1$/m],
    [
      "phpstan",
      { "phpstan.neon": "parameters:\n\tpaths:\n\t\t- app\n" },
      /--memory-limit=2G pao=1$/m,
    ],
    ["pint", {}, /^--test --format=json -v \.\/app\/É \[1\]\.php$/m],
    [
      "php-cs-fixer",
      { ".php-cs-fixer.php": "" },
      /^fix --dry-run .*--using-cache=no .*--config=\.\/\.php-cs-fixer\.php --path-mode=intersection/,
    ],
  ]
) {
  Deno.test(`${tool} (never run) only reports, with ${Object.keys(files)[0] ?? "no config"}`, async () => {
    using box = phpProject(tool, 0, fixer(), files);
    await check(box);
    assert.match(box.read("~/calls"), expected);
  });
}

Deno.test("php-cs-fixer (never run) gets one path at a time where it has no config", async () => {
  using box = phpProject("php-cs-fixer", 0, fixer(), { "b.php": "" });
  await check(box, [FILE, "b.php"]);
  assert.match(box.read("~/calls"), /^fix [^.]* \.\/app\/É \[1\]\.php\nfix [^.]* \.\/b\.php\n$/);
});

Deno.test("pint (never run) formats an edit, but no template and nothing that it excludes", async () => {
  const others = { "app/a.blade.php": "", "legacy/a.php": "" };
  using box = phpProject("pint", 0, fixer(), {
    "pint.json": json({ exclude: ["legacy"] }),
    ...others,
  });
  const changes = [FILE, ...Object.keys(others)].map((name) => ({
    path: box.path(name),
    operation: "write",
  }));
  const { findings, failures } = await reviewEdit(changes, {
    ...scopeOf(box),
    session: { folder: box.state },
  }, { resting: [], slow: [], canDefer: false });
  assert.deepEqual([findings, failures], [[], []]);
  const formatted = box.read("~/calls").trim().split("\n").filter((call) =>
    !call.startsWith("--test")
  );
  assert.deepEqual(formatted.map((path) => path.split("/project/").at(-1)), [FILE]);
});
