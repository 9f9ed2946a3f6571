// Asks the shell guard about commands, in this process. None of them is ever run.
import assert from "node:assert/strict";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { levelOf, strictest } from "../../src/protection/denial.ts";
import { judgeCommand } from "../../src/shell/mod.ts";
import { Sandbox } from "./sandbox.ts";

/** A project with the user's change in src/app.ts, an untracked file and a stash. */
export function dirtyProject() {
  const box = new Sandbox({
    ".gitignore": ".env\ndist/\n",
    ".env": "KEY=mine\n",
    ".env.example": "KEY=\n",
    "package-lock.json": "{}\n",
    "src/app.ts": "one\n",
    "src/clean.ts": "one\n",
  });
  box.write({ "src/app.ts": "stashed\n" });
  box.git("stash", "-q");
  box.write({ "src/app.ts": "the user's\n", "notes.txt": "notes\n", "dist/app.js": "" });
  return box;
}

/** `place` is a sandbox, or `{ project }` with a `machine` among the options. */
export function guardIn(place, { config, shell = "posix", machine = place.machine(), cwd } = {}) {
  const merged = { ...DEFAULT_CONFIG, ...config };
  for (const key of ["hooks", "rules"]) merged[key] = { ...DEFAULT_CONFIG[key], ...config?.[key] };
  const scope = { machine, project: place.project, config: merged };
  const denials = async (text) =>
    (await judgeCommand({ text, shell }, cwd ?? place.project, scope)).denials;
  const rules = async (text) => [...new Set((await denials(text)).map(({ rule }) => rule))];
  const expect = async (wanted, commands) => {
    for (const text of commands) assert.deepEqual(await rules(text), wanted, text.slice(0, 300));
  };
  return {
    rules,
    /** The strictest finding, as "level rule", or "allow". */
    async verdict(text) {
      const worst = strictest(await denials(text), merged);
      return worst ? `${levelOf(worst, merged)} ${worst.rule}` : "allow";
    },
    harm: async (text) => (await denials(text)).map(({ harm }) => harm).join(" "),
    denies: (rule, ...commands) => expect([rule], commands),
    allows: (...commands) => expect([], commands),
  };
}
