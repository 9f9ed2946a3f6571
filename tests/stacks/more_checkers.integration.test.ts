// One turn for each tool that has no sample project: an old error passes, and a new one blocks.
import assert from "node:assert/strict";
import { exists } from "../../src/platform/files.ts";
import { thisMachine } from "../../src/platform/machine.ts";
import { findProgram } from "../../src/platform/process.ts";
import { planChecks } from "../../src/stacks/mod.ts";
import { Agent } from "../support/agent.ts";
import { assertBlocked, assertWarned } from "../support/gate.ts";
import { CONDA_BIN, ROOT, Sandbox } from "../support/sandbox.ts";
import { INSTALL, json, scopeOf, stopAfter, TS_OPTIONS, untracked } from "../support/stacks.ts";

/** Where `./dev` unpacks Maven's plugins. */
const MAVEN_REPOSITORY = `${ROOT}/.tools/maven/usr/share/maven-repo`;

const declaring = (...names) =>
  json({ type: "module", devDependencies: Object.fromEntries(names.map((name) => [name, "*"])) });
const npm = (...names) => (box) => box.linkPackages(names);
const TSCONFIG = json({ compilerOptions: TS_OPTIONS, include: ["src"] });
const PYTHON = { old: { "old.py": 'a: int = ""\n' }, fresh: { "new.py": "b: str = 1\n" } };

const POM = (rest) =>
  `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><version>1</version>${rest}</project>\n`;
const installedPlugin = (name) => {
  const versions = [...Deno.readDirSync(`${MAVEN_REPOSITORY}/org/apache/maven/plugins/${name}`)]
    .map((entry) => entry.name).sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return `<plugin><artifactId>${name}</artifactId><version>${versions[0]}</version></plugin>`;
};
// `./dev` takes Maven's plugins from apt. Where there is apt, their absence is a failure.
const LACKS_PLUGINS = !exists(MAVEN_REPOSITORY) && !findProgram("apt-get", thisMachine());
if (LACKS_PLUGINS) {
  console.warn("Maven's tests are SKIPPED: without apt, its plugins cannot be had.");
}
const parentPom = () =>
  POM(`<artifactId>all</artifactId><packaging>pom</packaging>
<modules><module>lib</module><module>app</module></modules>
<properties><maven.compiler.release>17</maven.compiler.release></properties>
<build><plugins>${
    ["maven-compiler-plugin", "maven-resources-plugin"].map(installedPlugin).join("")
  }</plugins></build>`);
const modulePom = (name, dependency) =>
  POM(`<parent><groupId>shop</groupId><artifactId>all</artifactId><version>1</version></parent>
<artifactId>${name}</artifactId>${
    dependency
      ? `<dependencies><dependency><groupId>shop</groupId><artifactId>${dependency}</artifactId><version>1</version></dependency></dependencies>`
      : ""
  }`);
const JAVA = {
  old: {
    "lib/src/main/java/Lib.java": "public class Lib { public static int one() { return 1; } }\n",
    "app/src/main/java/App.java": 'class App {\n  int old = "";\n  int one = Lib.one();\n}\n',
  },
  fresh: { "lib/src/main/java/Lib.java": "public class Lib {}\n" },
  place: "app/src/main/java/App.java:3",
};

function installJava(box) {
  box.addToPath(CONDA_BIN);
  box.env.JAVA_HOME = `${CONDA_BIN}/../lib/jvm`;
  // The JVM takes its home folder from the system, whatever HOME says.
  box.env.JAVA_TOOL_OPTIONS = `-Duser.home=${box.home} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC`;
  // Shared, so that Gradle prepares itself once and not for every run.
  box.env.GRADLE_USER_HOME = `${CONDA_BIN}/../../cache/gradle`;
  box.write({
    "~/.m2/settings.xml":
      `<settings><localRepository>${MAVEN_REPOSITORY}</localRepository></settings>`,
  });
  box.configure({ timeouts: { typecheck: 200 } });
}

const TOOLS = {
  tsc: {
    install: npm("typescript"),
    files: () => ({ "jsconfig.json": json({ compilerOptions: { ...TS_OPTIONS, checkJs: true } }) }),
    old: { "old.js": "Math.nope;\n" },
    fresh: { "new.js": "Math.never;\n" },
  },
  tsgo: {
    install: npm("typescript", "@typescript/native-preview"),
    files: () => ({
      "package.json": declaring("typescript", "@typescript/native-preview"),
      "tsconfig.json": TSCONFIG,
    }),
    old: { "src/old.ts": 'export const a: number = "";\n' },
    fresh: { "src/new.ts": "export const b: string = 1;\n" },
  },
  "svelte-check": {
    install: npm("typescript", "svelte", "svelte-check"),
    files: () => ({ "package.json": declaring("svelte-check"), "tsconfig.json": TSCONFIG }),
    old: { "src/Old.svelte": '<script lang="ts">let a: number = "";</script>{a}\n' },
    fresh: { "src/New.svelte": '<script lang="ts">let b: string = 1;</script>{b}\n' },
  },
  ty: { ...PYTHON, install: INSTALL.python, files: () => ({ "ty.toml": "" }) },
  pyrefly: {
    ...PYTHON,
    install: INSTALL.python,
    files: () => ({ "pyproject.toml": "[tool.pyrefly]\n" }),
  },
  basedpyright: {
    ...PYTHON,
    install: npm("basedpyright"),
    files: () => ({
      "requirements.txt": "basedpyright\n",
      "pyrightconfig.json": "{}\n",
      ".basedpyright/baseline.json": json({
        files: { "./gone.py": [{ code: "reportAny", range: { startColumn: 0, endColumn: 1 } }] },
      }),
    }),
  },
  "golangci-lint": {
    install: INSTALL.go,
    files: () => ({
      "m/go.mod": "module example.com/m\n\ngo 1.22\n",
      ".golangci.yml": `version: "2"
linters: { default: none, enable: [unused, misspell] }
issues: { fix: true }
output: { formats: { checkstyle: { path: report.xml } } }
`,
    }),
    old: { "m/old.go": "package m\n\n// A langauge.\nfunc old() {}\n" },
    fresh: { "m/new.go": "package m\n\nfunc fresh() {}\n" },
    place: "m/new.go:3",
  },
  maven: {
    ...JAVA,
    ignore: LACKS_PLUGINS,
    install: installJava,
    files: () => ({
      "pom.xml": parentPom(),
      "lib/pom.xml": modulePom("lib"),
      "app/pom.xml": modulePom("app", "lib"),
    }),
  },
  gradle: {
    ...JAVA,
    install: installJava,
    files: () => ({
      "settings.gradle": "include 'lib', 'app'\n",
      "lib/build.gradle": "plugins { id 'java' }\n",
      "app/build.gradle":
        "plugins { id 'java' }\ndependencies { implementation project(':lib') }\n",
    }),
  },
};

for (const [tool, { install, files, old, fresh, place, ignore }] of Object.entries(TOOLS)) {
  Deno.test(
    `${tool} blocks on the new error alone, once, and leaves no trace`,
    { ignore },
    async () => {
      using box = new Sandbox({ ".gitignore": "node_modules\n", ...files(), ...old });
      install(box);
      box.write(fresh);
      box.git("add", "-A");
      const before = untracked(box);
      const { code, stdout } = await box.clawback(["check", "--json"]);
      const { findings, checks, problems, unchecked } = JSON.parse(stdout);
      assert.deepEqual(
        findings.map((each) => `${each.file}:${each.line} ${each.tool}`),
        [`${place ?? `${Object.keys(fresh)[0]}:1`} ${tool}`],
        stdout,
      );
      assert.ok(checks.find((each) => each.tool === tool).oldErrors > 0, stdout);
      assert.equal(checks.filter(({ role }) => role === "typecheck").length, 1);
      assert.deepEqual([code, problems, unchecked], [1, [], []]);
      assert.deepEqual([untracked(box), box.git("diff")], [before, ""]);
      assert.doesNotMatch((await box.run(["ps", "-Awwo", "args"])).stdout, new RegExp(box.root));
    },
  );
}

const UNTYPED = { "a.py": 'a: int = ""\nprint(nope)\n' };

/** Each change has two faults, and the project's command lets the first pass. */
const COMMANDS = [
  ["ty check --ignore invalid-assignment", UNTYPED, "a.py:2"],
  ["ty check --warn unresolved-reference --error-on-warning --exclude old/", {
    "old/a.py": "print(nope)\n",
    "b.py": "print(nope)\n",
  }, "b.py:1"],
  ["pyrefly check --ignore bad-assignment", UNTYPED, "a.py:2"],
  ["basedpyright --warnings", { "a.py": "import os\n" }, "a.py:1"],
  ["golangci-lint run -D unused -E misspell", {
    "m/a.go": "package m\n\nfunc a() {}\n\n// A langauge.\n",
  }, "m/a.go:5"],
  ["oxfmt --check -c ci/style.json", { "a.ts": "a()\n", "b.ts": "b();\n" }, "b.ts:1"],
  ["svelte-check --fail-on-warnings --compiler-warnings css_unused_selector:ignore", {
    "src/A.svelte": '<style>p { color: red }</style>\n<img src="a" />\n',
  }, "src/A.svelte:2"],
];

for (const [command, changes, place] of COMMANDS) {
  Deno.test(`the gate agrees with \`${command}\``, async () => {
    const [tool] = command.split(" ");
    const { install = npm(tool), files = () => ({ "package.json": declaring(tool) }) } =
      TOOLS[tool] ?? {};
    const folder = tool === "golangci-lint" ? "cd m && " : "";
    using box = new Sandbox({
      ".gitignore": "node_modules\n",
      "ci/style.json": json({ semi: false }),
      Makefile: `lint:\n\t${folder}${command}\n`,
      ...files(),
    });
    install(box);
    box.write(changes);
    const { stdout } = await box.clawback(["check", "--json"]);
    const { findings, problems } = JSON.parse(stdout);
    assert.deepEqual(
      [findings.map(({ file, line }) => `${file}:${line}`), problems],
      [[place], []],
      stdout,
    );
  });
}

Deno.test("a compile error is listed once beside golangci-lint", async () => {
  const { files, old } = TOOLS["golangci-lint"];
  using box = new Sandbox({ ...files(), ...old });
  INSTALL.go(box);
  assertBlocked(await stopAfter(box, { "m/new.go": "package m\n\nvar A = nope\n" }), "m/new.go:3");
});

Deno.test(
  "a dependency that Maven lacks is could-not-check",
  { ignore: LACKS_PLUGINS },
  async () => {
    using box = new Sandbox({ ...TOOLS.maven.files(), ...JAVA.old });
    installJava(box);
    const reply = await stopAfter(box, { "app/pom.xml": modulePom("app", "absent") });
    assertWarned(reply, /maven needs a dependency that is not on this machine.*absent/);
  },
);

Deno.test("the findings of another golangci-lint than the project pins are could-not-check", async () => {
  const { files, fresh } = TOOLS["golangci-lint"];
  using box = new Sandbox({
    ...files(),
    ".github/workflows/ci.yml": `on: push
jobs:
  lint:
    steps:
      - uses: golangci/golangci-lint-action@v9
        with: { version: v2.1, working-directory: m }
`,
  });
  INSTALL.go(box);
  assertWarned(await stopAfter(box, fresh), /has findings, but is not release 2\.1,/);

  // conda-forge's build names no release.
  box.writeProgram(
    "~/bin/golangci-lint",
    `
    if (Deno.args[0] === "--version") console.log("golangci-lint has version 2.1.6 built with go");
    else {
      const real = new Deno.Command("${CONDA_BIN}/golangci-lint", { args: Deno.args });
      Deno.exit((await real.spawn().status).code);
    }
  `,
  );
  box.addToPath(box.path("~/bin"));
  assertBlocked(
    await stopAfter(box, { "m/more.go": "package m\n\nfunc more() {}\n" }),
    "m/more.go:3",
  );
});

Deno.test("a dependency that Gradle lacks is could-not-check", async () => {
  using box = new Sandbox({ "build.gradle": "", "src/main/java/A.java": "class A {}\n" });
  installJava(box);
  const reply = await stopAfter(box, {
    "build.gradle": `plugins { id 'java' }
repositories { mavenCentral() }
dependencies { implementation 'shop:absent:1' }
`,
  });
  assertWarned(reply, /gradle needs a dependency that is not on this machine.*absent/);
});

Deno.test("oxfmt formats an edit in place of a prettier that is only a dependency", async () => {
  using box = new Sandbox({
    "package.json": declaring("prettier"),
    ".oxfmtrc.json": json({ semi: false }),
  });
  box.linkPackages(["oxfmt", "prettier"]);
  const agent = new Agent(box);
  await agent.prompt();
  await agent.write("a.ts", "export const  a=1;\n");
  assert.equal(box.read("a.ts"), "export const a = 1\n");
  assert.match((await agent.write("b.ts", "export const b = (\n")).advise, /b\.ts.*oxfmt/s);
});

Deno.test("each tool runs only where it is chosen, and no code is checked twice", async () => {
  const svelte = { "package.json": declaring("svelte-check"), "src/A.svelte": "" };
  const wrapped = {
    "build.gradle": "",
    "gradle/wrapper/gradle-wrapper.properties":
      "distributionUrl=https\\://example.com/gradle-8.5-bin.zip\r\n",
    "~/.gradle/wrapper/dists/gradle-8.5-bin/abc/gradle-8.5/bin/gradle": "#!/bin/sh\n",
  };
  for (
    const [files, changed, expected] of [
      [{ "jsconfig.json": "{}" }, "a.ts", []],
      [svelte, "src/A.svelte", ["svelte-check:"]],
      [{ ...svelte, "tsconfig.json": TSCONFIG }, "src/a.ts", ["svelte-check:tsconfig.json"]],
      [{ ...svelte, "lib/tsconfig.json": "{}", "lib/package.json": "{}" }, "lib/a.ts", [
        "tsc:lib/tsconfig.json",
      ]],
      [{ "go.mod": "" }, "a.go", ["go build:go.mod", "go vet:go.mod"]],
      [{ "pyproject.toml": "[tool.pyright]\n" }, "a.py", ["pyright:pyproject.toml"]],
      [{ "pom.xml": "", "build.gradle": "" }, "src/A.java", ["maven:pom.xml"]],
      [{ "pom.xml": "", "demo/pom.xml": "" }, "demo/A.java", ["maven:demo/pom.xml"]],
      [{ "pom.xml": "", "src/it/a/pom.xml": "" }, "src/it/a/A.java", ["maven:pom.xml"]],
      [wrapped, "src/A.java", ["gradle:build.gradle"]],
    ]
  ) {
    using box = new Sandbox({ [changed]: "", ...files }, { git: false });
    const { checks } = await planChecks(box.project, [changed], scopeOf(box));
    assert.deepEqual(checks.map(({ id }) => id), expected);
    if (files === wrapped) assert.match(checks[0].program, /gradle-8\.5\/bin\/gradle$/);
  }
});

Deno.test("older releases of oxlint, cargo and golangci-lint are understood", async () => {
  const refusing = (flag, complaint, report) =>
    `#!/bin/sh\ncase "$*" in *${flag}*) echo '${complaint}' >&2; exit 3;; esac\necho '${
      JSON.stringify(report)
    }'\nexit 1\n`;
  const span = { is_primary: true, file_name: "a.rs", line_start: 2 };
  for (
    const [tool, program, file, files, script] of [
      [
        "oxlint",
        "oxlint",
        "a.js",
        { "package.json": declaring("oxlint") },
        refusing("none", "", [
          { message: "No", code: "x", filename: "a.js", labels: [{ span: { offset: 8 } }] },
        ]),
      ],
      [
        "cargo check",
        "cargo",
        "a.rs",
        { "Cargo.toml": "" },
        refusing(
          "--keep-going",
          "error: the `--keep-going` flag is unstable",
          { reason: "compiler-message", message: { level: "error", message: "No", spans: [span] } },
        ),
      ],
      [
        "golangci-lint",
        "golangci-lint",
        "a.go",
        { "go.mod": "", ".golangci.yml": "" },
        refusing(
          "--output.json",
          "Error: unknown flag: --output.json.path",
          { Issues: [{ FromLinter: "unused", Text: "No", Pos: { Filename: "a.go", Line: 2 } }] },
        ),
      ],
    ]
  ) {
    using box = new Sandbox({ ...files, [file]: "// éé\nb\nc\n", [`~/bin/${program}`]: script }, {
      git: false,
    });
    box.addToPath(box.path("~/bin"));
    const { checks } = await planChecks(box.project, [file], scopeOf(box));
    const tree = { root: box.project, liveRoot: box.project, cacheFolder: box.state };
    const outcome = await checks.find((each) => each.tool === tool).run(tree);
    assert.deepEqual(outcome.diagnostics?.map((each) => [each.file, each.line]), [[file, 2]], tool);
  }
});
