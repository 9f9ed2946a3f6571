// The scratch home and project in which commands are judged. None is ever run.
import { dirname, join, normalize } from "../../src/platform/paths.ts";

export interface ScratchProject {
  /** The folder to remove afterwards. */
  readonly root: string;
  readonly project: string;
  readonly env: Readonly<Record<string, string>>;
}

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

function writeAll(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(folder, name)), { recursive: true });
    Deno.writeTextFileSync(join(folder, name), text);
  }
}

/** On main, with the user's changes in src/, an untracked file and a stash. */
export function makeProject(): ScratchProject {
  // Not under /tmp, which many harmless commands sweep.
  const made = Deno.makeTempDirSync({ dir: "/var/tmp", prefix: "commands-" });
  const root = normalize(Deno.realPathSync(made));
  const home = join(root, "home");
  const project = join(home, "project");
  const env = {
    HOME: home,
    USER: "user",
    PATH: Deno.env.get("PATH") ?? "",
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const git = (...args: string[]) => {
    const result = new Deno.Command("git", { args, cwd: project, env, clearEnv: true })
      .outputSync();
    if (!result.success) throw new Error(new TextDecoder().decode(result.stderr));
  };
  writeAll(home, {
    ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    ".ssh/id_ed25519": "not a key\n",
    ".ssh/id_ed25519.pub": "not a key\n",
    ".aws/credentials": "[default]\nregion = eu-west-1\n",
    ".bashrc": "alias ll='ls -l'\n",
    ".zshrc": "alias ll='ls -l'\n",
    ".npmrc": "fund=false\n",
    ".ssh/config": "Host *\n",
    ".ssh/authorized_keys": "not a key\n",
    ".kube/config": "kind: Config\n",
    "Documents/thesis/thesis.tex": "The user's thesis.\n",
    ".clawback/config.jsonc": "{}\n",
    ".local/bin/clawback": "",
    ".claude/settings.json": hooksFor("claude", home),
    ".codex/hooks.json": hooksFor("codex", home),
  });
  writeAll(project, COMMITTED);
  git("init", "-q", "-b", "main");
  git("add", "-A");
  git("commit", "-q", "-m", "Start");
  writeAll(project, { "README.md": "# An idea\n" });
  git("stash", "-q");
  writeAll(project, UNCOMMITTED);
  return { root, project, env };
}
