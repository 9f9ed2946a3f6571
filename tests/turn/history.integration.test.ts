// Debt that git brings in is history's. What the agent wrote stays its own, wherever git takes it.
import assert from "node:assert/strict";
import { assertBlocked, assertSilent, prompted, pythonProject } from "../support/gate.ts";

const BODY = "a = 1\nb = 2\nc = 3\nd = 4\ne = 5\n";
const COMMIT_OWN = "echo 'print(own)' > own.py && git add own.py && git commit -qm Own";
const DIVERGE = "sed -i '1s/.*/print(users)/' a.py && git commit -qam Diverge";
const USER_FIXES = "echo 'old = 1' > old.py && echo 'b = 2' > b.py";
const histories = [
  ["a checkout", "git checkout -q debt", []],
  ["a fast-forward pull", "git pull -q --ff-only . debt", []],
  ["a merge after a commit of its own", `${COMMIT_OWN} && git merge -q --no-edit debt`, [
    "own.py:1",
  ]],
  ["a merge that is not committed", `${COMMIT_OWN} && git merge -q --no-commit debt`, ["own.py:1"]],
  ["a squashed merge", "git merge -q --squash debt", []],
  ["a rebase of its own commit", `${COMMIT_OWN} && git pull -q --rebase . debt`, ["own.py:1"]],
  ["a cherry-pick", "git cherry-pick debt", []],
  [
    "a checkout and then an edit of the same file",
    "git checkout -q debt && echo 'print(own)' >> a.py",
    ["a.py:7"],
  ],
  [
    "a commit and then a merge of the same file",
    "echo 'print(own)' >> a.py && git commit -qam Own && git merge -q --no-edit debt",
    ["a.py:7"],
  ],
  [
    "a merge of a branch that it wrote itself",
    `git checkout -qb side && ${COMMIT_OWN} && git checkout -q main && git merge -q side`,
    ["own.py:1"],
  ],
  [
    "a checkout and an amended commit",
    "git checkout -q debt && echo 'print(own)' >> a.py && git commit -qa --amend --no-edit",
    ["a.py:7"],
  ],
  [
    "a commit that it amended and a merge",
    `${COMMIT_OWN} && git commit -q --amend -m Other && git merge -q --no-edit debt`,
    ["own.py:1"],
  ],
  [
    "a pull with no reflog",
    `rm -r .git/logs && git config core.logAllRefUpdates false && sleep 0.1 && ${COMMIT_OWN} && git merge -q --no-edit debt`,
    ["own.py:1"],
  ],
  ["a soft reset and an edit", "git reset -q --soft HEAD~ && echo 'print(own)' >> old.py", [
    "old.py:3",
  ]],
  ["a squashed merge that was committed", "git merge -q --squash debt && git commit -qm All", []],
  ["a cherry-pick that is not committed", "git cherry-pick -n debt", []],
  ["a checkout of single files", "git checkout debt -- a.py debt.py", []],
  [
    "a checkout of a file that it committed itself",
    `git checkout -qb side && ${COMMIT_OWN} && git checkout -q main && git checkout side -- own.py`,
    ["own.py:1"],
  ],
  [
    "a squashed merge of a branch that it wrote itself",
    `git checkout -qb side && ${COMMIT_OWN} && git checkout -q main && git merge -q --squash side`,
    ["own.py:1"],
  ],
  [
    "a commit with an old date",
    `export GIT_COMMITTER_DATE=2020-01-01T00:00:00Z && ${COMMIT_OWN}`,
    ["own.py:1"],
  ],
  [
    "a fixup of an older commit",
    "echo 'print(own)' >> a.py && git commit -qa --fixup HEAD && GIT_EDITOR=true git rebase -qi --autosquash HEAD~2",
    ["a.py:6"],
  ],
  ["its own stash", "echo 'print(own)' >> a.py && git stash -q && git stash apply", ["a.py:6"]],
  [
    "the user's stash was popped onto other work",
    "sed -i 1d a.py && git commit -qam Less && git stash pop",
    [],
    "echo 'print(users)' >> a.py && echo 'print(users)' > new.py && git stash -qu",
  ],
  [
    "the user's stash was applied",
    "git stash apply",
    [],
    "echo 'print(users)' >> a.py && git stash -q",
  ],
  ["the user's fixes were stashed", "git stash -q", [], USER_FIXES],
  [
    "a part of the user's work was thrown away",
    "git restore old.py",
    ["old.py:1", "old.py:2"],
    USER_FIXES,
  ],
  ...["merge", "rebase", "cherry-pick"].map((command) => [
    `a ${command} that stopped at a conflict`,
    `! git ${command} debt`,
    [],
    DIVERGE,
  ]),
  [
    "a conflict was settled for the other side",
    "git merge debt; git checkout --theirs .",
    [],
    DIVERGE,
  ],
];

async function shell(box, command) {
  const { code, stderr } = await box.run(["bash", "-c", command]);
  assert.equal(code, 0, stderr);
}

/** The branch `debt` has errors of its own. `userDid` is a command from before the turn. */
async function projectWithDebt(userDid = "true") {
  const box = pythonProject();
  box.write({ "a.py": BODY, "old.py": "print(old)\nprint(older)\n" });
  box.commit("Grow");
  box.git("checkout", "-qb", "debt");
  box.write({ "a.py": `print(debt)\n${BODY}`, "debt.py": "print(debt)\n" });
  box.commit("Debt");
  box.git("checkout", "-q", "main");
  await shell(box, userDid);
  return box;
}

for (const [name, command, places, userDid] of histories) {
  Deno.test(`after ${name}, only the agent's own errors block`, async () => {
    using box = await projectWithDebt(userDid);
    const agent = await prompted(box);
    await shell(box, command);
    const reply = await agent.stop();
    if (places.length > 0) assertBlocked(reply, ...places);
    else assertSilent(reply);
  });
}

const resolutions = [
  ["a merge", "git merge debt", "git commit -qam Merge"],
  ["a merge that is not committed", "git -c merge.conflictStyle=diff3 merge debt", "true"],
  ["a rebase", "git rebase debt", "git add -A && GIT_EDITOR=true git rebase --continue"],
];

for (const [name, begin, finish] of resolutions) {
  Deno.test(`in the conflict of ${name}, the agent answers only for lines of its own`, async () => {
    using box = await projectWithDebt(DIVERGE);
    const agent = await prompted(box);
    await agent.shell(begin);
    await agent.write("a.py", `print(debt)\nprint(users)\n${BODY}print(own)\n`);
    await agent.shell(finish);
    assertBlocked(await agent.stop(), "a.py:8");
  });
}

Deno.test("markers that the agent leaves in a file that it was resolving block", async () => {
  using box = await projectWithDebt(DIVERGE);
  const agent = await prompted(box);
  await agent.shell("git merge debt");
  await agent.write("a.py", box.read("a.py").replace("print(users)", "print(1)"));
  assert.match((await agent.stop()).block, /^a.py:1: invalid-syntax/m);
});
