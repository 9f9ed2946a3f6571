import assert from "node:assert/strict";
import { onlyLooks } from "../../src/turn/looking.ts";

const looks = (text, shell = "posix") => onlyLooks({ shell, text, cwd: "/shop" }, "/home/user");

for (
  const command of [
    "npm test 2>&1 | tail -20",
    "cd api && python -m pytest -q > run.log",
    "git status --short; git diff",
    "grep -i -r todo src | sort | uniq -c",
    "sed -n 1,40p src/a.ts",
    "timeout 60 npx vitest run",
    "gh run watch 12",
  ]
) Deno.test(`only looks: ${command}`, () => assert.equal(looks(command), true));

for (
  const command of [
    "./codemod",
    "npm test && npm run format",
    "npx jest -u",
    "npm test -- --updateSnapshot",
    "cargo clippy --fix",
    "cat a.ts > $TARGET",
    "{ echo x; } >> a.ts",
    "echo $(./generate)",
    "sed -n 1p -i a.ts",
    "find . -name '*.ts' -delete",
    "git checkout other",
    'python -c \'open("a.py", "w")\'',
  ]
) Deno.test(`may write: ${command}`, () => assert.equal(looks(command), false));

Deno.test("a PowerShell command may write", () => assert.equal(looks("ls", "powershell"), false));
