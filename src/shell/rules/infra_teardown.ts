import { clip } from "../../platform/text.ts";
import type { Rule } from "../line.ts";
import { byName } from "../options.ts";
import { type Run, showWord } from "../run.ts";

interface Teardown {
  /** Each is matched against the arguments, with a space before and after every one. */
  readonly destroys: RegExp;
  /** What answers its question. Absent for a tool that asks none. */
  readonly unattended?: RegExp;
}

const YES = / (-y|--yes|-f|--force) /;

const TOOLS = byName<Teardown>({
  "terraform tofu terragrunt cdktf": {
    destroys: /^(?!.* plan ).* (destroy|--?destroy) /,
    unattended: / --?(auto-approve(=true)?|force|(terragrunt-)?non-interactive) /,
  },
  pulumi: {
    destroys: / (destroy|down|stack rm) /,
    unattended: / (-[fy]+|--yes|--skip-preview|--force) /,
  },
  "cdk aws-cdk": { destroys: / destroy /, unattended: YES },
  sam: { destroys: / delete /, unattended: / --no-prompts / },
  "serverless sls sst": { destroys: /^ remove / },
  azd: { destroys: / down /, unattended: / --(force|no-prompt) / },
  az: { destroys: / (group|aks|vm|server|db|account) delete /, unattended: YES },
  gcloud: { destroys: / (projects|clusters|instances) delete /, unattended: / (-q|--quiet) / },
  aws: {
    destroys:
      / (delete-(stack|cluster|table|db-(instance|cluster))|terminate-instances) | s3 rb .*--force | s3 rm (--recursive s3:\/\/[^/ ]+\/?|s3:\/\/[^/ ]+\/? --recursive) /,
  },
  eksctl: { destroys: / delete cluster / },
  "kubectl oc": {
    destroys:
      / delete (.* )?((namespaces?|ns)[ /]|(-A|--all-namespaces) )| delete (?!(pods?|po|jobs?) ).*--all /,
  },
  "fly flyctl": { destroys: / destroy /, unattended: YES },
  heroku: { destroys: / ((apps:)?destroy|pg:reset) /, unattended: / (-c|--confirm)[ =]/ },
  doctl: { destroys: / (droplet|cluster|databases) delete /, unattended: YES },
  gh: { destroys: /^ repo delete /, unattended: / --(yes|confirm) / },
});

const ONLY_LOOKS = / (--dry-?run(=(client|server|true))?|--preview-only|--?help|-h) /;

export const rule: Rule = (run) =>
  !tearsDown(run) ? [] : [{
    rule: "infra-teardown",
    harm: `\`${clip(showWord(run.argv.join(" ")), 100)}\` would destroy live infrastructure and ` +
      "its data, with nobody asked.",
    instead: "Show the user a plan or a dry run of it.",
  }];

function tearsDown({ program, argv, assignments, stdin, upstream }: Run): boolean {
  const tool = TOOLS.get(program);
  const extra = [...assignments].filter(([name]) => name.startsWith("TF_CLI_ARGS"));
  const words = [...argv.slice(1), ...extra.map(([, value]) => value)];
  const args = ` ${words.join(" ").slice(0, 2000)} `;
  if (!tool?.destroys.test(args) || ONLY_LOOKS.test(args)) return false;
  const isAnswered = upstream?.program === "yes" || /^y(es)?\n?$/i.test(stdin ?? "");
  return isAnswered || (tool.unattended?.test(args) ?? true);
}
