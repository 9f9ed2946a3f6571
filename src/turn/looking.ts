// Commands that leave sources alone, so that a file saved while one runs is not the agent's work.
import type { CommandStep } from "../hosts/record.ts";
import type { Run } from "../shell/run.ts";
import { traceCommand } from "../shell/tracer.ts";

/** Each is held against a program and its arguments, with a space after every word. */
const LOOKING = [
  /^(?:cd|pwd|ls|tree|cat|head|tail|nl|wc|grep|rg|diff|stat|file|du|which|jq|cut|tr|sort|uniq) /,
  /^(?:echo|printf|true|false|test|\[|sleep|date|ps|find) /,
  /^sed -n \S+p /,
  /^git (?:status|diff|log|show|blame|grep|ls-files|rev-parse|branch|fetch|add) /,
  /^gh (?:run|pr|issue) (?:view|list|watch|checks|diff) /,
  /^(?:npm|pnpm|yarn|bun) (?:run )?(?:test|typecheck|dev) /,
  /^(?:python[\d.]* -m )?(?:pytest|unittest|mypy|pyright|jest|vitest|mocha|phpunit) /,
  /^(?:go (?:test|vet|build)|cargo (?:test|check|build|clippy)|deno (?:test|check)) /,
  /^(?:tsc|vue-tsc) --noEmit /,
];
const WRITING_OPTION =
  / (?:-[iou]|-(?:exec|execdir|ok|delete|update)|--\S*(?:fix|update|write|output|bless)\S*) /i;
const NO_SOURCE = /^\/dev\/|\.(?:log|out)$/;
const MAX_WORDS = 200;
const MAX_WORD_LENGTH = 200;

function isLook({ program, argv, redirects }: Run): boolean {
  if (redirects.some(({ mode, target }) => mode !== "read" && !NO_SOURCE.test(target))) {
    return false;
  }
  if (!program) return true;
  if (argv.length > MAX_WORDS) return false;
  const line = [program, ...argv.slice(1), ""].map((word) => word.slice(0, MAX_WORD_LENGTH)).join(
    " ",
  );
  const isSearch = program === "grep" || program === "rg";
  return LOOKING.some((pattern) => pattern.test(line)) && (isSearch || !WRITING_OPTION.test(line));
}

export function onlyLooks({ shell, text, cwd }: CommandStep, home: string): boolean {
  if (shell !== "posix") return false;
  const { runs, exceeded } = traceCommand(text, { cwd, home });
  return !exceeded && runs.length > 0 && runs.every(isLook);
}
