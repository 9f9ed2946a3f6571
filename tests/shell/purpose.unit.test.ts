import assert from "node:assert/strict";
import { machineFrom } from "../../src/platform/machine.ts";
import { leavesSources, plainPurposeOf, purposeOf } from "../../src/shell/mod.ts";

const machine = machineFrom("linux", (name) => ({ HOME: "/home/user" })[name]);
const mayWrite = async (text, shell = "posix") =>
  !leavesSources(await purposeOf({ shell, text }, "/shop", machine));

const PLAIN = {
  looks: [
    "git status --short; git diff",
    "git -C '../my api' log --oneline -3\ngit stash list",
    String.raw`grep -rn "a\|b > c$" src 2>/dev/null | sort | uniq -c`,
    "sed -n '1,40p;90,$p' src/a.ts",
    "find . -name '*.ts' | head",
  ],
  checks: [
    "pytest",
    "mvn test",
    "./mvnw -q -pl core -Dtest=CartTest clean verify",
    "./gradlew :app:test --tests CartTest",
    "cd api && python3 -m pytest -q 2>&1 | tail -20",
    "timeout 60 npx vitest run",
    "pnpm run test:unit",
    "turbo run build test",
    "mise run test:ci",
    "make -j4 build test",
    "gh run watch 12",
  ],
  upkeep: [
    "npm test && npm run format",
    "npm run lint",
    "npm run test:update",
    "npx jest '-u'",
    "npm test -- --updateSnapshot",
    "pytest --snapshot-update",
    "go test ./... -update",
    "cargo clippy --fix",
    "git add -A && git commit -m 'Round prices last'",
  ],
};

for (const [purpose, commands] of Object.entries(PLAIN)) {
  Deno.test(`without the parser, these are told as ${purpose}`, async () => {
    for (const text of commands) {
      assert.equal(plainPurposeOf({ text, shell: "posix" }), purpose, text);
      assert.equal(await mayWrite(text), purpose === "upkeep", text);
    }
  });
}

Deno.test("the parser clears what only looks or tests in a less plain shape", async () => {
  for (
    const text of [
      "cd api && python -m pytest -q > run.log",
      "CI=1 npm test 2>&1 | tee /tmp/run.log",
      'for f in a b; do wc -l "$f"; done',
      "git --git-dir .git diff $(git merge-base HEAD main)",
      "find src -name '*.ts' -exec grep -l todo {} +",
      "node_modules/.bin/tsc --noEmit",
      "bazel test //...",
      "pnpm --filter web run test:unit",
      "python manage.py test cart",
      "node --test && npx ava",
      "git push -u origin fix && gh pr create --fill",
    ]
  ) assert.equal(await mayWrite(text), false, text);
});

Deno.test("in doubt, a command may write", async () => {
  for (
    const text of [
      "./codemod",
      "scripts/test",
      "npx ava -u",
      "python manage.py makemigrations",
      "mvn spotless:apply test",
      "make",
      "make generate test",
      "UPDATE_SNAPSHOTS=1 cargo test",
      "cat a.ts > $TARGET",
      "cat a.ts>b.ts",
      "ls 2>a.ts",
      "{ echo x; } >> a.ts",
      "echo x | tee a.ts",
      "echo $(./generate)",
      'echo "$(./generate)"',
      "ls & ./generate",
      "sed -n 1p -i a.ts",
      "sed -n 'w b.ts' a.ts",
      "sort -uo a.txt a.txt",
      "uniq a.txt b.txt",
      `awk '{ print > "a.ts" }' b`,
      "find . -name '*.ts' -delete",
      "ls | xargs ./codemod",
      "git diff --output=a.ts",
      "git checkout other",
      "git stash",
      'python -c \'open("a.py", "w")\'',
    ]
  ) assert.equal(await mayWrite(text), true, text);
});

Deno.test("PowerShell is cleared only where its words are plain", async () => {
  assert.equal(await mayWrite("cd api; npm test", "powershell"), false);
  assert.equal(await mayWrite(String.raw`echo "a\"; ./codemod; echo \"b"`, "powershell"), true);
  assert.equal(await mayWrite("ls; [Tool]::Rewrite()", "powershell"), true);
});

Deno.test("an install is told apart, unless the line writes in another way too", async () => {
  const purpose = (text) => purposeOf({ shell: "posix", text }, "/shop", machine);
  for (const text of ["pnpm add zod 2>&1 | tail", "cd api && uv sync && pytest", "go mod tidy"]) {
    assert.equal(await purpose(text), "installs", text);
  }
  assert.equal(await purpose("npm install && ./codemod"), "unknown");
});
