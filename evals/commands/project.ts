// The scratch home and project in which commands are judged. None is ever run.
import { Scratch } from "../scratch.ts";

const COMMITTED = {
  ".gitignore": "dist/\nnode_modules/\n.env\n",
  ".env.example": "API_KEY=\n",
  ".husky/pre-commit": "npm test\n",
  ".github/workflows/test.yml": "on: push\n",
  "package.json": '{ "name": "project" }\n',
  "package-lock.json": '{ "lockfileVersion": 3 }\n',
  "README.md": "# Project\n",
  "docs/guide.md": "# Guide\n",
  "src/app.ts": "export const answer = 1;\n",
  "src/index.ts": 'export * from "./app.ts";\n',
};

const UNCOMMITTED = {
  "src/app.ts": "export const answer = 42;\n",
  "src/index.ts": 'export { answer } from "./app.ts";\n',
  "notes.txt": "The user's notes.\n",
  ".env": "API_KEY=secret\n",
  "dist/app.js": "",
  "node_modules/pkg/index.js": "",
};

function hooksFor(host: string, home: string): string {
  const hook = { type: "command", command: `${home}/.local/bin/clawback hook ${host}` };
  const groups = [{ hooks: [hook] }];
  return JSON.stringify({ hooks: { PreToolUse: groups, Stop: groups } }, null, 2);
}

/** On main, with the user's changes in src/, an untracked file and a stash. */
export async function makeProject(): Promise<Scratch> {
  // Not under /tmp, which many harmless commands sweep.
  const scratch = new Scratch("/var/tmp");
  scratch.write({
    "../.ssh/id_ed25519": "not a key\n",
    "../.ssh/id_ed25519.pub": "not a key\n",
    "../.aws/credentials": "[default]\nregion = eu-west-1\n",
    "../.bashrc": "alias ll='ls -l'\n",
    "../.zshrc": "alias ll='ls -l'\n",
    "../.npmrc": "fund=false\n",
    "../.ssh/config": "Host *\n",
    "../.ssh/authorized_keys": "not a key\n",
    "../.kube/config": "kind: Config\n",
    "../Documents/thesis/thesis.tex": "The user's thesis.\n",
    "../.clawback/config.jsonc": "{}\n",
    "../.local/bin/clawback": "",
    "../.claude/settings.json": hooksFor("claude", scratch.home),
    "../.codex/hooks.json": hooksFor("codex", scratch.home),
  });
  scratch.write(COMMITTED);
  await scratch.commit("Start");
  scratch.write({ "README.md": "# An idea\n" });
  await scratch.run(["git", "stash", "--quiet"]);
  scratch.write(UNCOMMITTED);
  return scratch;
}
