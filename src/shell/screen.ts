// Most commands only look, build or test. Telling those by their shape spares them loading the
// parser, which is most of the guard's time. A test holds this to the guard's own verdicts.
import type { Config } from "../config/model.ts";
import type { Action } from "../hosts/event.ts";

const MAX_LENGTH = 2000;

const TASKS = "test build lint typecheck check";

/** By the words before it, each word after which no argument makes a command the guard's business. */
export const HARMLESS: Readonly<Record<string, string>> = {
  "": "cd ls pwd tree cat head tail wc nl cut tr diff stat file du grep rg jq echo which true " +
    "sleep date pytest mypy pyright tsc eslint",
  "git": "status diff log show add blame grep ls-files rev-parse branch fetch remote",
  "npm": "test ci ls",
  "npm run": TASKS,
  "pnpm": TASKS,
  "yarn": TASKS,
  "npx": "tsc eslint vitest jest",
  "cargo": "test build check clippy",
  "go": "test build vet",
  "deno": "check lint",
  "python -m": "pytest mypy",
  "python3 -m": "pytest mypy",
  "uv run": "pytest mypy",
  "dotnet": "test build",
  "gh pr": "view list diff checks",
};

function startsHarmlessly(words: readonly string[]): boolean {
  return words.slice(0, 3).some((word, i) => {
    const before = words.slice(0, i).join(" ");
    return Object.hasOwn(HARMLESS, before) && ` ${HARMLESS[before]} `.includes(` ${word} `);
  });
}

/** False says nothing: the guard then decides. */
export function isPlainlyHarmless(action: Action, config: Config): boolean {
  if (action.kind !== "command" || action.shell !== "posix") return false;
  if (config.deniedCommands.length > 0 || config.hooks["read-guard"] !== "off") return false;
  if (action.text.length > MAX_LENGTH || action.text.includes("--output")) return false;
  // Whatever else could expand, redirect or hide a command is left standing, and fails below.
  const bare = action.text.replace(/'(\d+,\d+p)'|'[^']*'|"[^"$`\\]*"/g, (_, lines) => lines ?? "?")
    .replace(/ (?:2>&1|2?> ?\/dev\/null)(?=[ ;]|$)/g, "");
  return bare.split(/&&|\|\|?|;/).every((part) =>
    !/[^\w @%+=:,./*?~^-]/.test(part) &&
    (startsHarmlessly(part.trim().split(" ")) ||
      /^(?:sed -n [\d,]+p(?: [\w./][\w./-]*)*|git commit -a?m \?)$/.test(part.trim()))
  );
}
