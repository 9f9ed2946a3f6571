// Whose change it is, judged from the hooks and transcripts of the real agent CLIs.
import assert from "node:assert/strict";
import { COMPILER_OPTIONS } from "../support/gate.ts";
import { installed, REAL_HOSTS } from "../support/real_hosts.ts";

const PROJECT = {
  "package.json": "{}\n",
  "tsconfig.json": JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: ["src"] }),
};
const BAD = "export const bad: string = 1;\n";

for (const [name, { play }] of Object.entries(REAL_HOSTS)) {
  Deno.test(`${name} answers for its own error, and not for a file saved while it waited`, async () => {
    using box = await installed(PROJECT, ["typescript"]);
    const user = setInterval(() => {
      if (box.exists("waiting.log") && !box.exists("src/users.ts")) {
        box.write({ "src/users.ts": BAD });
      }
    }, 100);
    const { told } = await play(box, [
      { write: "src/own.ts", content: BAD },
      { shell: "echo > waiting.log; until test -f src/users.ts; do sleep 0.1; done" },
      { say: "Done." },
      { say: "It does not compile yet." },
    ]).finally(() => clearInterval(user));
    assert.match(told[3], /src\/own\.ts:1/);
    assert.doesNotMatch(told[3], /users\.ts/);
    assert.equal(told.length, 4);
  });
}
