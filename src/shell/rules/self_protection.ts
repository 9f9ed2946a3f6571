// Commands that would switch Clawback off. Its files are covered by the path policy.
import { OUR_VARIABLES } from "../../config/model.ts";
import { hookSwitchIn, HOSTS } from "../../hosts/mod.ts";
import { selfProtection } from "../../protection/self_protection.ts";
import type { Line, Rule } from "../line.ts";
import { nameSet, parseOptions } from "../options.ts";
import { isKnown, programName, type Run } from "../run.ts";

const USERS_COMMANDS = nameSet("install uninstall trust hook allow init");
/** These type their text into a terminal, run it later, or are code that may start a program. */
const RUNS_TEXT =
  /^(tmux|screen|zellij|wezterm|kitty|kitten|expect|[xy]dotool|wtype|osascript|at|batch|crontab|g?awk)$/;
const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php)$/;
const STARTS_PROGRAM = /spawn|exec|system|popen|subprocess|Command\b|TIOCSTI/i;
const GRANT = "Only the user may answer a question of Clawback's with `clawback allow`.";
const INSTALLERS = nameSet("brew scoop winget choco apt apt-get dnf npm pnpm yarn mise");

export const rule: Rule = (run, _changes, line) => {
  const harm = grants(run, line) ? GRANT : run.remote ? undefined : harmOf(run, line);
  return harm ? [selfProtection(harm)] : [];
};

/** Under any home and through `ssh` too, since either can lead back to this installation. */
function grants({ program, argv, stdin = "" }: Run, { changes }: Line): boolean {
  const options = parseOptions(argv.slice(1));
  const [verb = "", code] = options.operands;
  const isCopy = changes.some(({ path, source = "" }) =>
    programName(source) === "clawback" && programName(path) === program
  );
  if (program === "clawback" || isCopy || !isKnown(program)) {
    const mayBeAllow = verb === "allow" || (program === "clawback" && !isKnown(verb));
    return mayBeAllow && (code !== undefined || isKnown(program)) && !options.has("--help -h");
  }
  const text = `${argv.join(" ")} ${stdin}`;
  const mayRun = RUNS_TEXT.test(program) ||
    (INTERPRETER.test(program) && STARTS_PROGRAM.test(text));
  return mayRun && /clawback(\.exe)?\W{1,8}(Space\W{1,3})?allow\b/.test(text);
}

function harmOf({ program, argv, assignments }: Run, { scope }: Line): string | undefined {
  const args = argv.slice(1);
  const options = parseOptions(args);
  const [verb] = options.operands;
  const namesUs = args.some((arg) => /(^|[/.])clawback(\.exe)?$/i.test(arg));
  // Under another home, it is some other installation.
  if ((assignments.get("HOME") ?? scope.machine.home) !== scope.machine.home) return undefined;
  if (program === "clawback") {
    const changesUs = USERS_COMMANDS.has(verb) && !options.has("--help -h --dry-run");
    return changesUs
      ? `\`clawback ${verb}\` changes what Clawback enforces or records.`
      : undefined;
  }
  if (INSTALLERS.has(program) && namesUs && /^(uninstall|remove|rm|un|unlink|purge)$/.test(verb)) {
    return "This would remove Clawback's program, and without it no hook runs.";
  }
  if (/^(pkill|killall|taskkill|stop-process)$/.test(program) && namesUs) {
    return "This would end Clawback's hooks before they can answer.";
  }
  const text = args.join(" ");
  const isHost = HOSTS.some(({ name }) => name === program);
  if (!isHost && program !== "setx" && program !== "launchctl") return undefined;
  const settings = isHost
    ? parseOptions(args, "--settings -c --config").values("--settings -c --config")
    : [];
  const given = isHost && verb !== "config" ? [...assignments.keys(), ...settings].join(" ") : text;
  const name = OUR_VARIABLES.exec(given)?.[0] ?? hookSwitchIn(given);
  if (name) return `Setting ${name} would let later sessions run without Clawback's checks.`;
  const turnsHooksOff = args.includes("--bare") ||
    /(--|^features )disable[ =](\w+_)?hooks\b/.test(text);
  return isHost && turnsHooksOff ? "This would turn the host's hooks off." : undefined;
}
