// Lays out what the Node version's installer leaves in a home.
import { CODEX_HOOKS, group, SETTINGS } from "./installing.ts";

export const OLD_BLOCK = "<!-- clawback:v1:begin -->\nOld advice.\n<!-- clawback:v1:end -->\n";
export const OLD_MANIFEST = "~/.claude/hooks/clawback-manifest.json";

const EVENTS = {
  "protect-files.cjs": "PreToolUse",
  "post-edit.cjs": "PostToolUse",
  "stop-verify.cjs": "Stop",
  "post-compact-reinject.cjs": "PostCompact",
  "notification.cjs": "Notification",
};
const EXTRAS = {
  "read-guard": { "guard-read.cjs": "PreToolUse" },
  "ui-guard": { "ui-antipattern-check.mjs": "PostToolUse" },
};

/** `own` holds the user's groups by event, which follow the Node version's. */
export function addNodeVersion(home, { extras = [], strictInfra, codex, old, own = {} } = {}) {
  const scripts = Object.assign({}, EVENTS, ...extras.map((extra) => EXTRAS[extra]));
  const files = [];
  for (const file of codex ? [SETTINGS, CODEX_HOOKS] : [SETTINGS]) {
    const hooks = {};
    for (const name of [...Object.keys(scripts), "lib/exec.cjs", "lib/detect-stack.cjs"]) {
      const path = home.path(`${file}/../hooks/${name}`);
      home.write({ [path]: `// ${name}\n` });
      files.push(path);
      const flag = strictInfra && name === "protect-files.cjs" ? " --strict-infra" : "";
      const matcher = scripts[name]?.endsWith("ToolUse") ? "Edit|Write" : undefined;
      if (scripts[name]) {
        (hooks[scripts[name]] ??= []).push(group(`node "${path}"${flag}`, matcher));
      }
    }
    for (const [event, groups] of Object.entries(own)) (hooks[event] ??= []).push(...groups);
    home.write({ [file]: JSON.stringify({ hooks }, null, 2) });
  }
  files.push(home.path(SETTINGS), home.path("~/.claude/CLAUDE.md"));
  const options = old ? undefined : { extras, strictInfra, codex };
  home.write({
    "~/.claude/CLAUDE.md": `Mine.\n\n${OLD_BLOCK}`,
    [OLD_MANIFEST]: JSON.stringify({ version: "1.0.0", options, files }),
  });
}
