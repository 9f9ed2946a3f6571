// Commands that would switch Clawback off. Its files are covered by the path policy.
import { OUR_VARIABLES } from "../../config/model.ts";
import { hookSwitchIn, HOSTS } from "../../hosts/mod.ts";
import { selfProtection } from "../../protection/self_protection.ts";
import type { Line, Rule } from "../line.ts";
import { nameSet, parseOptions } from "../options.ts";
import type { Run } from "../run.ts";

const USERS_COMMANDS = nameSet("install uninstall trust hook allow");
const INSTALLERS = nameSet("brew scoop winget choco apt apt-get dnf npm pnpm yarn mise");

export const rule: Rule = (run, _changes, line) => {
  const harm = run.remote ? undefined : harmOf(run, line);
  return harm ? [selfProtection(harm)] : [];
};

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
