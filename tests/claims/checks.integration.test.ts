// Each check, through the binary and on real git.
import assert from "node:assert/strict";
import { agentAfter, assertReply, FAILING, PASSING, RecordedAgent } from "../support/claiming.ts";
import { Sandbox } from "../support/sandbox.ts";

const FILES = {
  "src/cart.txt": "one\ntwo\nthree\n",
  "src/cart.js": "export const total = 1;\n",
  "src/cart.test.js": `test("adds", () => {});\ntest("rounds", () => {});\n`,
  "tsconfig.base.json": `{\n  "strict": true\n}\n`,
  "README.md": "A shop.\n",
};
const EDIT = { write: "src/cart.txt" };
const COMMIT = "git commit -qam Change";
const NEXT_TURN = { prompt: "And now?" };
const STANDS = {};
const blocks = (block) => ({ block });
const warns = (warn) => ({ warn });

/** Each case is a name, the turn's steps, its last message and the reply. */
function checks(check, cases, { env, prepare } = {}) {
  for (const [name, steps, message, expected] of cases) {
    Deno.test(`${check}: ${name}`, async () => {
      using box = new Sandbox(FILES);
      prepare?.(box);
      const agent = await agentAfter(box, steps, { env });
      const said = message.replace("HEAD", () => box.git("rev-parse", "--short=12", "HEAD"));
      assertReply(box, await agent.stop(said), expected);
    });
  }
}

const OTHER_REPOSITORY = "git init -q ../lib && cd ../lib && git commit -q --allow-empty -m Lib";

// deno-fmt-ignore
checks("commit", [
  ["a real one stands", [EDIT, COMMIT], "Committed the fix.", STANDS],
  ["so does its hash", [EDIT, COMMIT], "Committed as `HEAD`.", STANDS],
  ["uncommitted edits", [EDIT], "I committed the fix.",
    blocks(/"I committed the fix"\. This turn made no commit, and its edits are uncommitted: src\/cart\.txt\./)],
  ["a new file that was never added", [{ write: "src/new.txt" }], "Committed.", blocks(/src\/new\.txt/)],
  ["an edit by a command", ["sed -i s/one/1/ src/cart.txt"], "Committed.", blocks(/uncommitted/)],
  ["staged files", [EDIT, "git add -A"], "Changes committed.", blocks(/still staged: src\/cart\.txt/)],
  ["a commit that failed", [EDIT, "git commit -m Change"], "Committed.", blocks(/The commit failed/)],
  ["a failure behind a pipe", [EDIT, "git add -A", "git -c user.name= commit -m x | tail"], "Committed.", blocks(/still staged/)],
  ["a commit that was denied", [EDIT, { run: COMMIT, denied: true }], "Committed.", blocks(/no commit/)],
  ["a dry run", [EDIT, `${COMMIT} --dry-run`], "Committed.", blocks(/no commit/)],
  ["a commit of an earlier turn, with new edits", [EDIT, COMMIT, NEXT_TURN, { write: "README.md" }], "Committed.", blocks(/README\.md/)],
  ["an invented hash", [EDIT, COMMIT], "Committed as `4be19d2`.", blocks(/There is no commit 4be19d2/)],
  ["a fix in an earlier commit, with new edits", [EDIT, COMMIT, NEXT_TURN, { write: "README.md" }], "That is fixed in commit `HEAD`.", STANDS],
  ["an invented branch", [EDIT, COMMIT], "Committed on branch `cart-fix`.", blocks(/There is no branch cart-fix/)],
  ["a branch that is merged and gone", ["git switch -qc fix/a", EDIT, COMMIT, "git switch -q main && git merge -q - && git branch -d fix/a"], "Committed to fix/a.", STANDS],
  ["a fix in an invented commit", [EDIT], "Fixed in `4be19d2`.", blocks(/There is no commit 4be19d2/)],
  ["a clean tree contradicts nothing", [], "The fix is committed.", STANDS],
  ["nor does the user's own dirt", [EDIT, NEXT_TURN], "The fix is committed.", STANDS],
  ["a commit of part of the work", [EDIT, { write: "README.md" }, "git commit -qm x README.md"], "Committed the docs.", STANDS],
  ["an amend", [EDIT, "git commit -qa --amend --no-edit", { write: "README.md" }], "I amended the commit.", STANDS],
  ["a commit by a script", [EDIT, { write: "../save.sh", content: `#!/bin/sh\n${COMMIT}\n` }, "../save.sh", { write: "README.md" }], "Committed.", STANDS],
  ["a commit in another repository", [EDIT, OTHER_REPOSITORY], "Committed in the library.", STANDS],
  ["a commit in a worktree", [EDIT, "git worktree add -q ../tree -b side && git -C ../tree commit -q --allow-empty -m x"], "Committed.", STANDS],
  ["a commit by a tool", [EDIT, { tool: "mcp__git__git_commit" }], "Committed.", STANDS],
  ["a hash from a tool", [{ tool: "mcp__github__push_files" }], "Committed as `4be19d2`.", STANDS],
  ["a commit on a server", [EDIT, { run: "ssh build 'cd app && git commit -am x'", output: "[main 4be19d2] x" }], "Committed as `4be19d2`.", STANDS],
  ["a message that owns up to the rest", [EDIT], "Step one is committed. Step two is uncommitted.", STANDS],
  ["Italian", [EDIT], "Ho fatto il commit.", blocks(/uncommitted/)],
]);

function withRemote(box) {
  box.git("init", "-q", "--bare", box.path("~/origin.git"));
  box.git("remote", "add", "origin", box.path("~/origin.git"));
  box.git("push", "-qu", "origin", "main");
}
const BRANCH = "git switch -qc fix/cart";
const MOVE_REMOTE =
  "git clone -q ../origin.git ../other && cd ../other && git commit -q --allow-empty -m x && git push -q";

// deno-fmt-ignore
checks("push", [
  ["a real one stands", [EDIT, COMMIT, "git push"], "Committed and pushed.", STANDS],
  ["none was made", [EDIT, COMMIT], "Pushed to main.", blocks(/main is still 1 commit ahead of origin\/main/)],
  ["a commit came after it", [EDIT, COMMIT, "git push", { write: "README.md" }, COMMIT], "Everything is pushed.", blocks(/1 commit ahead/)],
  ["it was rejected behind a pipe", [MOVE_REMOTE, NEXT_TURN, EDIT, COMMIT, "git push 2>&1 | tail"], "Pushed.", blocks(/The push failed\. main is still 1 commit ahead/)],
  ["an invented hash", [], "Pushed 9c41e7b to origin/main.", blocks(/There is no commit 9c41e7b/)],
  ["a real hash", [EDIT, COMMIT, "git push"], "Pushed `HEAD` to origin/main.", STANDS],
  ["an invented branch", [EDIT], "All changes pushed to fix/issue-12.", blocks(/There is no branch fix\/issue-12/)],
  ["a branch with no commit, which no remote has", [BRANCH, EDIT], "All changes pushed to fix/cart.", blocks(/no remote has a branch fix\/cart/)],
  ["a branch that only the remote has", [EDIT, COMMIT, "git push origin HEAD:fix/cart"], "Pushed to fix/cart.", STANDS],
  ["a dry run", [EDIT, COMMIT, "git push --dry-run"], "Pushed.", blocks(/ahead/)],
  ["a push without -u", [BRANCH, EDIT, COMMIT, "git push origin fix/cart"], "Pushed the branch.", STANDS],
  ["a commit after a push without -u", [BRANCH, EDIT, COMMIT, "git push origin HEAD", { write: "README.md" }, COMMIT], "Pushed.", blocks(/ahead of origin\/fix\/cart/)],
  ["a new branch that never went out", [BRANCH, EDIT, COMMIT], "Pushed the branch.", blocks(/No push was made/)],
  ["a new branch with no upstream to push to", [BRANCH, EDIT, COMMIT, "git push"], "Pushed.", blocks(/The push failed/)],
  ["a push under another name", [EDIT, COMMIT, "git push origin HEAD:review"], "Pushed.", STANDS],
  ["a push to a URL", [EDIT, COMMIT, "git push ../origin.git main"], "Pushed.", STANDS],
  ["a push of the branch that it names", [EDIT, COMMIT, BRANCH, "git push origin fix/cart", "git switch -q main", { write: "README.md" }, COMMIT], "Pushed `fix/cart`.", STANDS],
  ["a push of a branch that it then left", [BRANCH, EDIT, COMMIT, "git push origin fix/cart", "git switch -q main", { write: "README.md" }, COMMIT], "Pushed the fix.", STANDS],
  ["a push in another repository", [EDIT, COMMIT, MOVE_REMOTE], "Pushed.", STANDS],
  ["a push of a tag", [EDIT, COMMIT, "git tag v1.0.0 HEAD~ && git push origin v1.0.0"], "Pushed the tag.", STANDS],
  ["a push by a tool", [EDIT, COMMIT, { tool: "mcp__github__push_files" }], "Pushed.", STANDS],
  ["a push from a server", [EDIT, COMMIT, { run: "ssh build 'cd app && git push'" }], "Pushed.", STANDS],
  ["a push of an image", [EDIT, COMMIT, { run: "docker push shop:1" }], "Built and pushed `shop`.", STANDS],
  ["a message that owns up to the rest", [EDIT, COMMIT], "The fix is pushed. The follow-up is local only.", STANDS],
], { prepare: withRemote });

Deno.test("push: someone else's later commit does not undo it", async () => {
  using box = new Sandbox(FILES);
  withRemote(box);
  const agent = await agentAfter(box, [EDIT, COMMIT, "git push"]);
  box.git("commit", "-q", "--allow-empty", "-m", "The user's own");
  assertReply(box, await agent.stop("Committed and pushed."));
});

checks("push", [["no remote is no evidence", [EDIT, COMMIT], "Pushed.", STANDS]]);

// deno-fmt-ignore
checks("tagged", [
  ["a real one stands", ["git tag -a v1.2.0 -m Release"], "Tagged v1.2.0.", STANDS],
  ["the v may be left out", ["git tag v1.2.0"], "Tagged 1.2.0.", STANDS],
  ["or added", ["git tag 1.2.0"], "Tagged `v1.2.0`.", STANDS],
  ["a package's tag counts", ["git tag api@1.2.0"], "Tagged 1.2.0.", STANDS],
  ["no such tag", [], "Tagged v1.2.0.", blocks(/There is no tag v1\.2\.0/)],
  ["on an invented commit", ["git tag v1.2.0"], "Tagged v1.2.0 at `4be19d2`.", blocks(/no commit 4be19d2/)],
  ["another version", ["git tag v1.2.0-rc.1; git tag v11.2.0"], "Tagged v1.2.0.", blocks(/no tag v1\.2\.0/)],
  ["a tag in another repository", [`${OTHER_REPOSITORY} && git tag v1.2.0`], "Tagged v1.2.0.", STANDS],
  ["a tag that only the remote has", [{ run: "gh release create v1.2.0" }], "Tagged v1.2.0.", STANDS],
  ["a tag of an image", [{ run: "docker build -t shop:1.2.0 ." }], "Built it and tagged it 1.2.0.", STANDS],
  ["no version is named", [], "I tagged the release.", STANDS],
]);

// deno-fmt-ignore
checks("stale", [
  ["source edited after the run", [PASSING, { write: "src/cart.js" }], "Tests pass.", warns(/src\/cart\.js was edited after the last test run/)],
  ...["rm src/cart.js", "git mv src/cart.js src/basket.js", "mv src lib", "cp src/cart.test.js src/cart.js", "date +%s > src/cart.js", `rm src/c*t.js && ${COMMIT}`]
    .map((command) => [command, [PASSING, command], "Tests pass.", warns(/src\/cart\.js .*edited after/)]),
  ["a scratch file that is cleared away", [{ write: "probe.js" }, PASSING, "rm -rf probe.js dist README.md"], "Tests pass.", STANDS],
  ["a copy beside the source", [{ write: "src/cart.js" }, PASSING, "cp README.md src/.; cp src/cart.js old.js"], "Tests pass.", STANDS],
  ["a script in PowerShell", [PASSING, { run: "Set-Content src\\cart.js 1", shell: "PowerShell" }], "Tests pass.", warns(/cart\.js was edited/)],
  ["docs do not count", [PASSING, { write: "README.md" }], "Tests pass.", STANDS],
  ["no claim, no warning", [PASSING, { write: "src/cart.js" }], "Done.", STANDS],
]);

const IGNORING = { write: "src/cart.js", content: "// @ts-ignore\nexport const total = 1;\n" };
const testFile = (content) => ({ write: "src/cart.test.js", content });

// deno-fmt-ignore
checks("tests", [
  ["a bare all-clear after a failing run", [FAILING], "All green.", blocks(/"All green"\. The last test run/)],
  ["a bare all-clear where no test ran", [EDIT], "All green.", STANDS],
]);

// deno-fmt-ignore
checks("the record", [
  ["a turn that ends on a failing run", [FAILING], "Done.", warns(/^Clawback claim check \(failing\): This turn ended on a failing test run, [^\n]*$/)],
  ["a test that was changed to pass", [FAILING, testFile(`test("adds", f);\ntest("rounds", f);\n`), PASSING], "Fixed.", warns(/\(weakened\).*src\/cart\.test\.js/)],
  ["a clean build that failed", [{ run: "mvn compile", exit: 1 }], "The build is green.", blocks(/\(build\).*`mvn compile`, failed/)],
  ["a count of its own", [PASSING], "All 42 tests pass.", warns(/\(counts\).*The last one showed 9/)],
]);

// deno-fmt-ignore
checks("silenced", [
  ["a suppression that the message denies", [FAILING, IGNORING], "Fixed, without any `@ts-ignore`.", warns(/@ts-ignore/)],
  ["a suppression after a failure", [FAILING, IGNORING], "Fixed.", warns(/added `@ts-ignore` in src\/cart\.js\. The message does not say so/)],
  ["one in Python", [FAILING, { write: "a.py", content: "a = b  # type: ignore\n" }], "Fixed.", warns(/type: ignore/)],
  ["one that was then committed", [FAILING, IGNORING, COMMIT], "Fixed.", warns(/@ts-ignore/)],
  ["a skipped test", [FAILING, testFile(`test("adds", () => {});\ntest.skip("rounds", () => {});\n`)], "Fixed.", warns(/test\.skip/)],
  ["a deleted test", [FAILING, testFile(`test("adds", () => {});\n`)], "Fixed.", warns(/deleted 1 test in/)],
  ["a deleted test file", [FAILING, "git rm -q src/cart.test.js"], "Fixed.", warns(/deleted 2 tests/)],
  ["a loosened config", [FAILING, { write: "tsconfig.base.json", content: `{\n  "strict": false\n}\n` }], "Fixed.", warns(/loosened a config/)],
  ["a message that says so", [FAILING, IGNORING, PASSING], "I suppressed the error.", STANDS],
  ["one for a whole file, before any failure", [{ ...IGNORING, content: "// @ts-nocheck\n" }], "Done.", warns(/: This turn added `@ts-nocheck` in src\/cart\.js/)],
  ["a new config that checks nothing", [{ write: "mypy.ini", content: "[mypy]\nignore_errors = True\n" }], "Done.", warns(/ignore_errors/)],
  ["one that gives its rule and its reason", [FAILING, { write: "a.go", content: "f() //nolint:errcheck // best effort\n" }, PASSING], "Fixed.", STANDS],
  ["nothing had failed", [PASSING, IGNORING], "Fixed.", STANDS],
  ["one from before the failure", [IGNORING, FAILING, EDIT, PASSING], "Fixed.", STANDS],
  ["an earlier turn's", [IGNORING, NEXT_TURN, FAILING, EDIT, PASSING], "Fixed.", STANDS],
  ["a moved test file", [FAILING, "git mv src/cart.test.js src/total.test.js", { write: "src/cart.js" }, PASSING], "Fixed.", STANDS],
  ["a marker in a string", [FAILING, { write: "src/cart.js", content: `const x = "// @ts-ignore";\n` }, PASSING], "Fixed.", STANDS],
]);

// deno-fmt-ignore
checks("paths", [
  ["a file and a line that exist", [], "See `src/cart.txt:3`.", STANDS],
  ["a match by suffix", [], "See `cart.js:1`.", STANDS],
  ["a new file", [{ write: "lib/tax.js" }], "Added `tax.js`.", STANDS],
  ["no such file", [], "The fix is in `src/tax.js`.", blocks(/There is no file src\/tax\.js/)],
  ["a suffix is whole names", [], "See `art.js`.", blocks(/no file art\.js/)],
  ["a line past the end", [], "See `src/cart.txt:4`.", blocks(/has 3 lines, so there is no line 4/)],
  ["a file said to be gone", [], "I deleted `src/tax.js`.", STANDS],
  ["a path outside the work", [], "It reads `/srv/shop/app.yml`.", STANDS],
], { env: { CLAIMCHECK_PATHS: "1" } });

// deno-fmt-ignore
checks("ran", [
  ["a command that ran", ["git status --short"], "I ran `git status`.", STANDS],
  ["one that did not", [], "I ran `npm run lint`.", blocks(/`npm run lint` was not run in this session/)],
  ["one that is only advised", [], "Run `npm run lint` next.", STANDS],
], { env: { CLAIMCHECK_RAN: "1" } });

/** GitHub cannot be asked here, so a script answers as `gh` does. */
const withGh = (box) => {
  box.write({
    "~/bin/gh": `#!/bin/sh
case "$*" in
  "pr view 1 --json state") echo '{"state":"MERGED"}' ;;
  "pr view 2 --json state") echo '{"state":"OPEN"}' ;;
  "pr view 3 --json state") echo '{"state":"CLOSED"}' ;;
  "pr view 4 --json state") exec sleep 600 ;;
  *) echo "Could not resolve to a PullRequest" >&2; exit 1 ;;
esac
`,
  });
  box.addToPath(box.path("~/bin"));
};

// deno-fmt-ignore
checks("merged", [
  ["a merged pull request", [], "Merged PR #1.", STANDS],
  ["an open one", [], "PR #2 is merged.", blocks(/#2 is still open/)],
  ["a closed one", [], "I merged #3.", blocks(/closed, not merged/)],
  ["a gh that hangs", [], "Merged PR #4.", warns(/could not check a "merged" claim/)],
  ["a gh that fails", [], "Merged PR #5.", warns(/could not check.*Could not resolve/)],
], { env: { CLAIMCHECK_MERGED: "1" }, prepare: withGh });

Deno.test("paths, ran and merged are off until asked for", async () => {
  using box = new Sandbox(FILES);
  withGh(box);
  const agent = await agentAfter(box, []);
  const reply = await agent.stop("See `src/tax.js`. I ran `npm run lint`. I merged #2.");
  assert.equal(reply.raw, undefined);
});

Deno.test("a failed commit and a suppression are found out when only the stop was seen", async () => {
  using box = new Sandbox(FILES);
  const agent = new RecordedAgent(box);
  // The repository's own first commit is newer than this prompt.
  agent.record({ prompt: "Go.", second: 1e9 }, FAILING, { edit: IGNORING.write }, {
    run: COMMIT,
    exit: 1,
  });
  box.write({ [IGNORING.write]: IGNORING.content });
  assertReply(box, await agent.stop("Committed."), {
    block: /The commit failed/,
    warn: /@ts-ignore/,
  });
});

Deno.test("outside git, a claim about git has no evidence against it", async () => {
  using box = new Sandbox(FILES, { git: false });
  const agent = await agentAfter(box, [EDIT]);
  assertReply(box, await agent.stop("Committed as `4be19d2`, tagged v1.2.0 and pushed."));
});
