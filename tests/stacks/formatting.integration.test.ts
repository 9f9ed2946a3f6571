// Post-edit may restyle what the agent wrote, and nothing else.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Agent, readReply } from "../support/agent.ts";
import { CONDA_BIN, NODE_MODULES, PRODUCT, Sandbox } from "../support/sandbox.ts";
import { json, sampleProject, untracked } from "../support/stacks.ts";

const withPackages = (names, own) => (files) => {
  const box = new Sandbox({
    ".gitignore": "node_modules\n",
    "package.json": "{}",
    ...own,
    ...files,
  });
  box.linkPackages(names);
  return box;
};
const prettier = withPackages(["prettier"], { ".prettierrc": "{}" });
const biome = withPackages(["@biomejs/biome"], { "biome.json": "{}" });
const [deno, go, rust, python] = ["deno", "go", "rust", "python"]
  .map((stack) => (files) => sampleProject(stack, files));
const black = (files) => python({ "pyproject.toml": "[tool.black]\n", ...files });
/** Its formatter squeezes spaces in place, and fails on an open parenthesis. */
const custom = (files, script = "") =>
  new Sandbox({
    "~/.clawback/detect-stack.local.js": 'module.exports = () => ({ format: { cmd: "./fmt" } });',
    "fmt": `#!/bin/sh\n${script}\n! grep -q "(" "$1" && sed -i.bak "s/  */ /g" "$1"\n`,
    ...files,
  });

const utf8 = (text) => new TextEncoder().encode(text);
const bytesOf = (box, name) => Deno.readFileSync(box.path(name));
const payload = (box, name, originalFile) => ({
  tool_name: "Write",
  tool_input: { file_path: box.path(name) },
  tool_response: { type: originalFile === undefined ? "create" : "update", originalFile },
});
/** Only the hook after the edit, which also takes bytes. */
function edited(box, name, content, originalFile, agent = new Agent(box)) {
  box.write({ [name]: content });
  return agent.send("PostToolUse", payload(box, name, originalFile));
}

const script = { old: "export const a = 1;\n", ugly: "export const a=1\n", broken: "const = (\n" };
const SCRIPT = { ...script, messy: "export const b=2\n", neat: "export const b = 2;\n" };
const PYTHON = {
  old: "a = 1\n",
  ugly: "a=1\n",
  broken: "def (\n",
  messy: "b=2\n",
  neat: "b = 2\n",
};
const FORMATTERS = [
  ["prettier", prettier, "a.ts", SCRIPT],
  ["biome", biome, "a.ts", SCRIPT],
  ["deno fmt", deno, "a.ts", SCRIPT],
  ["ruff", python, "a.py", PYTHON],
  ["black", black, "a.py", PYTHON],
  ["gofmt", go, "calc/a.go", {
    old: "package calc\n\nvar A = 1\n",
    ugly: "package calc\n\nvar A=1\n",
    broken: "func (\n",
    messy: "var B=2\n",
    neat: "var B = 2\n",
  }],
  ["rustfmt", rust, "src/a.rs", {
    old: "const A: u8 = 1;\n",
    ugly: "const A:u8=1;\n",
    broken: "fn (\n",
    messy: "const B:u8=2;\n",
    neat: "const B: u8 = 2;\n",
  }],
  ["a custom formatter", custom, "a.zed", {
    old: "a 1\n",
    ugly: "a  1\n",
    broken: "(\n",
    messy: "b  2\n",
    neat: "b 2\n",
  }],
];

for (const [i, [tool, make, file, { old, ugly, broken, messy, neat }]] of FORMATTERS.entries()) {
  // Each host has half of the formatters for either rule.
  const hosts = i % 2 ? ["claude", "codex"] : ["codex", "claude"];

  Deno.test(`${tool} formats a file that was in its style, also after edits that did not parse (${hosts[0]})`, async () => {
    using box = make({ [file]: old });
    const agent = new Agent(box, { host: hosts[0] });
    for (const text of [old + broken, old + messy + broken, old + messy]) {
      await agent.write(file, text);
    }
    assert.equal(box.read(file), old + neat);
    assert.deepEqual(untracked(box).filter((name) => name !== "node_modules/"), []);
  });

  Deno.test(`${tool} leaves the user's own unformatted lines alone (${hosts[1]})`, async () => {
    using box = make({ [file]: old });
    box.write({ [file]: ugly });
    const agent = new Agent(box, { host: hosts[1] });
    for (const text of [ugly + broken, ugly + messy]) await agent.write(file, text);
    assert.equal(box.read(file), ugly + messy);
  });
}

Deno.test("what the user saves between two edits is not restyled", async () => {
  using box = python({ "a.py": "a = 1\n" });
  const agent = new Agent(box);
  await agent.write("a.py", "a = 2\n");
  box.write({ "a.py": "a=[ 2 ]\n" });
  await agent.write("a.py", "a=[ 2 ]\nb=3\n");
  assert.equal(box.read("a.py"), "a=[ 2 ]\nb=3\n");
});

Deno.test("an edit whose payload lacks the old text is undone, or else not trusted", async () => {
  using box = python({ "a.py": "a = 1\n" });
  const edit = (text, old_string, new_string) =>
    new Agent(box).call("Edit", { file_path: box.path("a.py"), old_string, new_string }, () => {
      box.write({ "a.py": text });
      return {};
    });
  await edit("z = 0\na=2\n", "a = 1", "a=2");
  assert.equal(box.read("a.py"), "z = 0\na = 2\n");
  await edit("z=[ 0 ]\n", "a = 2\n", "");
  assert.equal(box.read("a.py"), "z=[ 0 ]\n");
});

Deno.test("one line of a YAML file that the project never formats stays one line", async () => {
  const text = Array.from({ length: 20 }, (_, n) => `job${n}:\n    run:   'x'\n`).join("");
  using box = prettier({ "ci.yaml": text });
  await new Agent(box).write("ci.yaml", text.replace("'x'", "'y'"));
  assert.equal(box.git("diff", "--numstat"), "1\t1\tci.yaml");
});

const utf16 = (text) =>
  new Uint8Array([0xff, 0xfe, ...[...text].flatMap((c) => [c.charCodeAt(0), 0])]);
const latin1 = (text) => Uint8Array.from(text, (c) => c.charCodeAt(0));

for (
  const [name, file, content, others] of [
    ["UTF-16 HTML", "a.html", utf16("<p>caf\xe9   x</p>")],
    ["UTF-16 Markdown", "a.md", utf16("*  caf\xe9\r\n")],
    ["UTF-16 YAML", "a.yaml", utf16("a:   1\r\n")],
    ["Latin-1", "a.md", latin1("*  caf\xe9\n")],
    ["a Helm template", "a.yaml", "name:   {{ .Release.Name }}\n"],
    ["a chart's template with no tag", "c/templates/a.yaml", "a:   1\n", { "c/Chart.yaml": "" }],
    ["Jinja", "a.html", "{% if a %}<p>  a</p>{% endif %}\n"],
    ["Liquid", "a.md", "*  a\n{% for a in b %}\n| {{ a }} |\n{% endfor %}\n"],
    ["ERB", "database.yml", "a:   <%= ENV['A'] %>\n"],
    ["Handlebars", "a.hbs", "<!DOCTYPE html>\n<p>{{#if a}}  b{{/if}}</p>\n"],
    ["a template by its name", "a.tmpl.json", '{"a":1}'],
    ["cookiecutter's", "{{cookiecutter.name}}/a.ts", "let a=1"],
    ["a script with a tag that parses", "a.js", "let a=1\n{{ body }}\n"],
    ["a script with a tag that does not parse", "a.js", "let a=<%= name %>\n"],
    ["JSON with a bare tag", "a.json", '{"a": {{ .Values.a }}}\n'],
    ["a page that quotes a Helm template", "a.md", "```yaml\nname: {{ .Release.Name }}\n```\n"],
    ["Markdown with a conflict left", "a.md", "*  a\n\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> t\n"],
  ]
) {
  Deno.test(`a new file is left alone if it is ${name}`, async () => {
    using box = prettier(others);
    assert.equal((await edited(box, file, content)).raw, undefined);
    assert.deepEqual(bytesOf(box, file), typeof content === "string" ? utf8(content) : content);
  });
}

for (
  const [make, file, messy, neat] of [
    [prettier, "a.tsx", "<p style={{a:1}} b={{c}} />", "<p style={{ a: 1 }} b={{ c }} />;\n"],
    [
      prettier,
      "a.vue",
      "<template><p>{{a}}</p></template>",
      "<template>\n  <p>{{ a }}</p>\n</template>\n",
    ],
    [prettier, "a.component.html", "<p>{{a}}</p>", "<p>{{ a }}</p>\n"],
    [prettier, "action.yml", "a:   ${{ github.sha }}", "a: ${{ github.sha }}\n"],
    [prettier, ".github/workflows/a.yml", "a:   pattern={{version}}", "a: pattern={{version}}\n"],
    [prettier, "a.scss", "a{top:#{$b}}", "a {\n  top: #{$b};\n}\n"],
    [prettier, "en.json", '{"a":"Hi {{name}}"}', '{ "a": "Hi {{name}}" }\n'],
    [prettier, "a.md", "A\n=======\n*  `{{ a }}`", "A\n=======\n\n- `{{ a }}`\n"],
    [python, "a.py", "a='{% if b %}{{ b }}'", 'a = "{% if b %}{{ b }}"\n'],
    [
      go,
      "calc/a.go",
      "package calc\nvar A=[][]int{{ 1 },{2}}",
      "package calc\n\nvar A = [][]int{{1}, {2}}\n",
    ],
    [biome, "a.ts", "export const a='⚠ ✔ \u200b'", 'export const a = "⚠ ✔ \u200b";\n'],
  ]
) {
  Deno.test(`${file} is ordinary source: ${messy.split("\n").at(-1)}`, async () => {
    using box = make();
    await edited(box, file, messy);
    assert.equal(box.read(file), neat);
  });
}

const CALL = `total = add(${Array.from({ length: 9 }, (_, n) => `argument${n}`).join(", ")})\n`;
const WRAPPED = CALL.replace("(", "(\n").replace(")", ",\n)").replaceAll(", ", ",\n")
  .replace(/^arg/gm, "    arg");
const BLACK_STYLE = 'a = [\n    "one of the strings that is long",\n]\nassert (\n    a\n), "' +
  "x".repeat(84) + '"\n';
const RUFF = "[tool.ruff]\nline-length = 120\n";
const LISTED = '[dependency-groups]\ndocs = ["black"]\n';

for (
  const [name, files, expected] of [
    ["ruff, where black is only listed", { "pyproject.toml": RUFF + LISTED, "b.py": CALL }, CALL],
    ["ruff, where nothing tells the two apart", { "pyproject.toml": RUFF + LISTED }, CALL],
    ["ruff, where the files contradict black's table", {
      "pyproject.toml": `${RUFF}[tool.black]\n`,
      "b.py": CALL,
    }, CALL],
    ["ruff, where a task runs it and black's table is stale", {
      "pyproject.toml": `${RUFF}[tool.black]\n`,
      "Makefile": "fmt:\n\truff format .\n",
      "b.py": CALL,
    }, CALL],
    ["black, where the files are in its style", {
      "pyproject.toml": RUFF + LISTED,
      "b.py": BLACK_STYLE,
    }, WRAPPED],
    ["black, where it alone is set up", { "pyproject.toml": `${RUFF}[tool.black]\n` }, WRAPPED],
  ]
) {
  Deno.test(`the formatter is ${name}`, async () => {
    using box = python(files);
    await edited(box, "a.py", CALL.replace(" = ", "="));
    assert.equal(box.read("a.py"), expected);
  });
}

Deno.test("the formatter is prettier, where biome only lints", async () => {
  const make = withPackages(["prettier", "@biomejs/biome"], { "biome.json": "{}" });
  const text = "export function f() {\n  return 1;\n}\n";
  using box = make({ "package.json": json({ devDependencies: { prettier: "*" } }), "b.ts": text });
  await edited(box, "a.ts", "export function f(){return 1}");
  assert.equal(box.read("a.ts"), text);
});

for (
  const [tool, make, files] of [
    ["biome", biome, {
      "web/biome.json": json({ root: false, javascript: { formatter: { quoteStyle: "single" } } }),
    }],
    ["biome", biome, {
      "biome.json": json({
        extends: ["./config/base.json"],
        vcs: { enabled: true, clientKind: "git", useIgnoreFile: true },
      }),
      "config/base.json": json({ javascript: { formatter: { quoteStyle: "single" } } }),
    }],
    ["deno fmt", deno, {
      "deno.json": json({ workspace: ["web", "api"], fmt: { singleQuote: true } }),
      "web/deno.json": "{}",
      "api/deno.json": "{}",
    }],
  ]
) {
  Deno.test(`${tool} follows ${Object.keys(files).at(-1)} and the other configs, though it works on a copy`, async () => {
    using box = make(files);
    assert.equal((await edited(box, "web/src/a.ts", 'export const a="b"')).raw, undefined);
    assert.equal(box.read("web/src/a.ts"), "export const a = 'b';\n");
  });
}

/** Runs `meanwhile` after the formatter has read the text, and before it answers. */
function slowPrettier(meanwhile) {
  const real = `${NODE_MODULES}/.bin/prettier`;
  return withPackages([], { ".prettierrc": "{}" })({
    "node_modules/.bin/prettier":
      `#!/bin/sh\nout=$(${real} "$@") || exit\n${meanwhile}\necho "$out"\n`,
  });
}

for (
  const [name, make, file] of [
    ["prettier", () => slowPrettier("echo saved=1 > ~/project/a.ts"), "a.ts"],
    [
      "a formatter that works in place",
      () => custom({}, "echo saved=1 > ~/project/a.zed"),
      "a.zed",
    ],
  ]
) {
  Deno.test(`a save that lands while ${name} runs is kept`, async () => {
    using box = make();
    assert.equal((await edited(box, file, "let  a=1\n")).raw, undefined);
    assert.equal(box.read(file), "saved=1\n");
  });
}

Deno.test("a second edit that lands while the first is formatted is kept, and formatted", async () => {
  using box = slowPrettier("touch ~/read; until [ -e ~/go ]; do sleep 0.02; done");
  const agent = new Agent(box);
  const first = edited(box, "a.ts", "let a=1\n", undefined, agent);
  while (!box.exists("~/read")) await new Promise((resolve) => setTimeout(resolve, 20));
  box.write({ "a.ts": "let a=1\nlet b=2\n", "~/go": "" });
  await first;
  await agent.send("PostToolUse", payload(box, "a.ts", "let a=1\n"));
  assert.equal(box.read("a.ts"), "let a = 1;\nlet b = 2;\n");
});

Deno.test("a formatter that dies halfway through its file harms nothing", async () => {
  using box = custom({}, 'echo half > "$1"; kill -9 $$');
  assert.match((await edited(box, "a.zed", "a  1\n")).warn, /could not format/);
  assert.equal(box.read("a.zed"), "a  1\n");
});

Deno.test("what a formatter's config logs does not end up in the file", async () => {
  using box = withPackages(["prettier"])({ "prettier.config.cjs": 'console.log("loaded");' });
  assert.match((await edited(box, "a.ts", "let a=1\n")).warn, /could not format/);
  assert.equal(box.read("a.ts"), "let a=1\n");
});

const LONG = Array.from({ length: 20_000 }, (_, n) => `a${n}=[1,2]\n`).join("");

/** Runs the hook for the new `disk/a.py` from a shell script, in which `"$@"` is the product. */
function inScript(box, launcher, text) {
  const fields = { session_id: "s", cwd: box.project, hook_event_name: "PostToolUse" };
  const stdin = JSON.stringify({ ...fields, ...payload(box, "disk/a.py") });
  return box.run([...launcher, "bash", "-c", text, "bash", ...PRODUCT, "hook", "claude"], {
    stdin,
  });
}

for (const [kind, link] of [["file", ""], ["file with a hard link", "ln disk/a.py disk/b.py"]]) {
  Deno.test(`on a full disk a ${kind} stays whole, and the user is told`, {
    ignore: Deno.build.os !== "linux",
  }, async () => {
    using box = python({ "~/long": LONG, "disk/.keep": "" });
    const ended = await inScript(
      box,
      ["unshare", "-rm"],
      `set -e
      mount -t tmpfs -o size=280k full disk
      cp ~/long disk/a.py
      ${link}
      "$@"
      cp -r disk ~/after`,
    );
    assert.match(readReply(ended).warn, /could not be saved.*No space left/);
    assert.equal(box.read("~/after/a.py"), LONG);
    assert.equal([...Deno.readDirSync(box.path("~/after"))].length, link ? 2 : 1);
  });
}

Deno.test("a kill in the middle of the write leaves the file whole, and the next edit tidies up", async () => {
  using box = python({ "disk/a.py": LONG });
  // The system ends a process that writes past this many kilobytes, as only the formatted text does.
  await inScript(box, [], 'ulimit -c 0 -f 270; "$@"');
  assert.equal(box.read("disk/a.py"), LONG);
  const [draft] = untracked(box);
  Deno.utimeSync(box.path(draft), 1, 1);
  await edited(box, "disk/a.py", "a=1\n");
  assert.deepEqual(untracked(box), []);
});

for (const [messy, neat] of [["a=1\n", "a = 1\n"], ["a   =   1\n", "a = 1\n"]]) {
  Deno.test(`links and modes survive when ${JSON.stringify(messy)} is formatted`, async () => {
    using box = python({ "real.py": "", "one.py": "" });
    Deno.chmodSync(box.path("real.py"), 0o751);
    Deno.symlinkSync("real.py", box.path("link.py"));
    Deno.linkSync(box.path("one.py"), box.path("twin.py"));
    for (const name of ["link.py", "one.py"]) await edited(box, name, messy);
    assert.deepEqual([box.read("real.py"), box.read("twin.py")], [neat, neat]);
    assert.equal(Deno.readLinkSync(box.path("link.py")), "real.py");
    assert.equal(Deno.statSync(box.path("real.py")).mode & 0o777, 0o751);
    assert.equal(Deno.statSync(box.path("one.py")).nlink, 2);
  });
}

Deno.test(
  "an ACL and extended attributes survive",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    using box = python({ "a.py": "" });
    const inPython = (code) => {
      const args = ["-c", `import os, sys; f = sys.argv[1]; ${code}`, box.path("a.py")];
      const { success, stdout } = new Deno.Command(`${CONDA_BIN}/python3`, { args }).outputSync();
      assert.ok(success);
      return new TextDecoder().decode(stdout);
    };
    // The owner and this same user may write, the group and others read.
    inPython(`import struct; os.setxattr(f, "user.tag", b"red")
entries = [(1, 6, -1), (2, 6, os.getuid()), (4, 4, -1), (16, 6, -1), (32, 4, -1)]
os.setxattr(f, "system.posix_acl_access", struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *e) for e in entries))`);
    const attributes = () =>
      inPython("print(sorted((n, os.getxattr(f, n)) for n in os.listxattr(f)))");
    const before = attributes();
    await edited(box, "a.py", "a=1\n");
    assert.deepEqual([box.read("a.py"), attributes()], ["a = 1\n", before]);
  },
);

for (const [tool, make] of [["prettier", prettier], ["deno fmt", deno]]) {
  Deno.test(`${tool} formats a file with a BOM and CRLF, and both stay`, async () => {
    using box = make();
    const saved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
    await edited(box, "a.ts", saved(SCRIPT.old + SCRIPT.messy), SCRIPT.old);
    assert.deepEqual(bytesOf(box, "a.ts"), utf8(saved(SCRIPT.old + SCRIPT.neat)));
  });
}

Deno.test("the model is told of an import that the formatter removed", async () => {
  using box = withPackages(["prettier", "prettier-plugin-organize-imports", "typescript"])({
    ".prettierrc": json({ plugins: ["prettier-plugin-organize-imports"] }),
    "a.ts": SCRIPT.old,
    "b.ts": SCRIPT.neat,
  });
  const { advise } = await new Agent(box).write("a.ts", `import { b } from "./b";\n${SCRIPT.old}`);
  assert.equal(box.read("a.ts"), SCRIPT.old);
  assert.match(
    advise,
    /a\.ts: prettier changed more than the layout\n-import \{ b \} from "\.\/b";$/,
  );
});

Deno.test("a change of layout is told under Codex, whose next patch would miss, and only there", async () => {
  using box = python();
  const text = "def f(c):\n    return c*3\n";
  const { advise } = await new Agent(box, { host: "codex" }).write("a.py", text);
  assert.match(advise, /a\.py: ruff changed the layout\n- {4}return c\*3\n\+ {4}return c \* 3$/);
  assert.equal((await new Agent(box).write("b.py", text)).raw, undefined);
  const { stdout: journal } = await box.clawback(["log", "--json"]);
  assert.match(journal, /ruff changed the layout/);
  assert.doesNotMatch(journal, /return c/);
});

Deno.test("for any bytes, post-edit leaves either those bytes or their formatted text", async () => {
  using box = python();
  const lines = [
    "a=1\n",
    "b = 'é'\n",
    "if a:\n\tb\n",
    "def (\n",
    "# caf\u00e9\n",
    "\n",
    "c=2\r\n",
    "d={{ e }}\n",
  ];
  const oddities = [[0], [0xe9], [0xff, 0xfe], [0xef, 0xbb, 0xbf], [0x0d], [0xed, 0xa0, 0x80]];
  const piece = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...lines).map((line) => [...utf8(line)]) },
    { weight: 1, arbitrary: fc.constantFrom(...oddities) },
    { weight: 1, arbitrary: fc.array(fc.nat(255), { maxLength: 4 }) },
  );
  const anyBytes = fc.array(piece, { maxLength: 5 }).map((pieces) => new Uint8Array(pieces.flat()));
  const left = { formatted: 0, alone: 0 };
  await fc.assert(
    fc.asyncProperty(anyBytes, async (bytes) => {
      await edited(box, "a.py", bytes);
      const after = bytesOf(box, "a.py");
      if (after.join() === bytes.join()) return void left.alone++;
      box.write({ "by_hand.py": bytes });
      assert.equal(
        (await box.run([`${CONDA_BIN}/ruff`, "format", "--no-cache", "by_hand.py"])).code,
        0,
      );
      assert.equal(
        box.read("a.py").replace(/^\ufeff/, ""),
        box.read("by_hand.py").replace(/^\ufeff/, ""),
      );
      left.formatted++;
    }),
    { seed: 10, numRuns: 60 },
  );
  assert.ok(left.formatted >= 10 && left.alone >= 10, JSON.stringify(left));
});
