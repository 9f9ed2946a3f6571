import assert from "node:assert/strict";
import { ROOT, Sandbox } from "../support/sandbox.ts";

Deno.test("the demo shows each verdict, and leaves the home and temp folders as they were", async () => {
  using box = new Sandbox({ "~/tmp/.keep": "" }, { git: false });
  const env = { TMPDIR: box.path("~/tmp"), DENO_DIR: Deno.env.get("DENO_DIR") ?? "" };
  const demo = [Deno.execPath(), "run", "--allow-all", `${ROOT}/evals/demo.ts`];
  const { code, stdout, stderr } = await box.run(demo, { env, cwd: ROOT });
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /Prices are kept in cents[^]*env-file[^]*git-discard[^]*cart\.ts:3.*TS2554/);
  assert.doesNotMatch(stdout, /legacy\.ts:1/);
  assert.deepEqual([box.exists("~/.claude"), box.exists("~/.clawback")], [false, false]);
  assert.deepEqual([...Deno.readDirSync(env.TMPDIR)].filter(({ isDirectory }) => isDirectory), []);
});
