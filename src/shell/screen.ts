// Most commands only look, build or test. Telling those by their shape spares them loading the
// parser, which is most of the guard's time. A test holds this to the guard's own verdicts.
import type { Config } from "../config/model.ts";
import type { Action } from "../hosts/event.ts";

const MAX_LENGTH = 2000;

/** Leading words after which no argument makes the command the guard's business. */
export const HARMLESS: readonly string[] = [
  "cd ls pwd tree cat head tail wc nl cut tr diff stat file du grep rg jq echo which true",
  "pytest mypy pyright tsc eslint",
].join(" ").split(" ").concat(
  verbs("git", "status diff log show add blame grep ls-files rev-parse"),
  verbs("npm", "test ci ls"),
  ...["npm run", "pnpm", "yarn"].map((runner) => verbs(runner, "test build lint typecheck")),
  verbs("npx", "tsc eslint vitest jest"),
  verbs("cargo", "test build check clippy"),
  verbs("go", "test build vet"),
  verbs("deno", "test check lint"),
);

function verbs(program: string, list: string): string[] {
  return list.split(" ").map((verb) => `${program} ${verb}`);
}

/** False says nothing: the guard then decides. */
export function isPlainlyHarmless(action: Action, config: Config): boolean {
  if (action.kind !== "command" || action.shell !== "posix") return false;
  if (config.deniedCommands.length > 0 || config.hooks["read-guard"] !== "off") return false;
  if (action.text.length > MAX_LENGTH || action.text.includes("--output")) return false;
  // Whatever else could expand, redirect or hide a command is left standing, and fails below.
  const bare = action.text.replace(/'(\d+,\d+p)'|'[^']*'|"[^"$`\\]*"/g, (_, lines) => lines ?? "?")
    .replace(/ (?:2>&1|2?> ?\/dev\/null)(?=[ ;]|$)/g, "");
  return bare.split(/&&|\|\|?|;/).every((part) => {
    const command = `${part.trim()} `;
    return !/[^\w @%+=:,./*?~^-]/.test(part) &&
      (HARMLESS.some((start) => command.startsWith(`${start} `)) ||
        /^(?:sed -n [\d,]+p(?: [\w./][\w./-]*)*|git commit -a?m \?) $/.test(command));
  });
}
