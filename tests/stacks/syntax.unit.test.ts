import assert from "node:assert/strict";
import { Folder } from "../../src/stacks/folder.ts";
import { syntaxChecks } from "../../src/stacks/syntax/check.ts";
import { Sandbox } from "../support/sandbox.ts";

async function placesIn(files) {
  using box = new Sandbox(files, { git: false });
  const [check] = syntaxChecks(new Folder(box.project), Object.keys(files));
  const tree = { root: box.project, liveRoot: box.project, cacheFolder: box.state };
  return (await check.run(tree)).diagnostics.map(({ file, line }) => `${file}:${line}`);
}

Deno.test("a config or script that does not parse is an error on its line", async () => {
  const broken = [
    ["package.json", '{\n"a": 1,\n}', 3],
    ["a/package.json", "", 1],
    ["composer.json", "{\n// no\n}", 2],
    ["tsconfig.build.json", '{\n"a": 1\n"b": 2}', 3],
    ["tests/tsconfig.json", "{", 1],
    [".vscode/launch.json", "{ a }", 1],
    ["pyproject.toml", 'a = "{{ x }}"\n\n\n[project\n', 4],
    ["Cargo.toml", "a = 1\r\na = 2\r\n", 2],
    ["Pipfile", "[", 1],
    [".github/workflows/ci.yml", "jobs:\n  - run: ${{ a }}\n   b: 1\n", 3],
    ["compose.yaml", "a: 1\na: 2\n", 2],
    ["config/app.yml", "a:\n\tb: 1\n", 2],
    ["a.js", "let a;\nlet a;\n", 2],
    ["b.mjs", "export function f(a: number) {}\n", 1],
    ["c.jsx", "const a = <b style={{ c: 1 }}>;\n", 1],
    ["tests/invalid.test.js", "f(;\n", 1],
  ];
  assert.deepEqual(
    await placesIn(Object.fromEntries(broken)),
    broken.map(([file, , line]) => `${file}:${line}`),
  );
});

Deno.test("dialects, templates, fixtures and data are no errors", async () => {
  const files = {
    "package.json": '\ufeff{\r\n\t"a": 1\r\n}\r\n',
    "tsconfig.json": '{\n// note\n"a": 1,\n}',
    "deno.json": "",
    ".agent/log.json": '{"a":1}\n{"a":2}\n',
    "azure-pipelines.yml": "v:\n  ${{ else }}:\n    a: 1\n  ${{ else }}:\n    b: 1\n",
    "renovate.json": "{ a: 1 }",
    "results.json": '{"a":1}\n{"a":2}\n',
    "pyproject.toml": "\ufeffa = 9223372036854775807\r\n",
    ".gitlab-ci.yml":
      "a: &a !reference [b]\nb: !!python/name:x\nc:\n  <<: *a\n  <<: *a\n  d: [\n    1\n  ]\n---\n",
    "config/database.yml": "a:\n<% if b %>\n  c: 1\n<% end %>\n",
    "config/application.yml": "version: @project.version@\n",
    "chart/Chart.yaml": "",
    "chart/templates/config.yaml": "{{- if a }}\nb: [\n",
    "config.json": '{\n"port": {{ port }}\n}',
    "app.config.json": '{\n"port": ${PORT}\n}',
    "tests/fixtures/package.json": "{",
    "test/half-written/package.json": "{",
    "pkg/testdata/a.js": "f(;",
    "test/broken.js": "f(;",
    "{{cookiecutter.name}}/pyproject.toml": "[",
    "vendor/a.js": "f(;",
    "a.min.js": "f(;",
    "a.js": "#!/usr/bin/env node\nif (a) return;\nwith (b) { 010; }\n",
    "b.js":
      'import a from "a" with { type: "json" };\nawait using c = a;\n@d export class E { @f accessor g = <h />; }\n',
    "c.js": "// @flow\nfunction f(a: number) {}\n",
    "d.js": "---\nlayout: none\n---\nvar a = {% b %};\n",
    "e.js": "class A { constructor(@inject() b) {} }\n",
    "f.js": 'import a from "a" assert { type: "json" };\n',
    "flow/.flowconfig": "",
    "flow/a.js": "type A = {| b: 1 |};\n",
  };
  assert.deepEqual(await placesIn(files), []);
});
