import { clip } from "../../platform/text.ts";
import type { Rule } from "../line.ts";
import { byName, parseOptions } from "../options.ts";
import { type Run, showWord } from "../run.ts";

interface Teardown {
  /** Each is matched against the arguments, with a space before and after every one. */
  readonly destroys: RegExp;
  /** What answers its question. Absent for a tool that asks none. */
  readonly unattended?: RegExp;
}

const YES = / (-y|--yes|-f|--force) /;

const WHOLE_BUCKET = String.raw` rm (-\S+ )*(-[rR]|--recursive) (-\S+ )*gs://[^/ ]+/?\** `;

const TOOLS = byName<Teardown>({
  "terraform tofu terragrunt cdktf": {
    destroys: /^(?!.* plan ).* (destroy|--?destroy) /,
    unattended: /[ =]--?(auto-approve(=true)?|force|(terragrunt-)?non-interactive) /,
  },
  pulumi: {
    destroys: / (destroy|down|stack rm) /,
    unattended: / (-[fy]+|--yes|--skip-preview|--force|PULUMI_SKIP_CONFIRMATIONS=(true|1)) /,
  },
  "cdk aws-cdk": { destroys: / destroy /, unattended: YES },
  sam: { destroys: / delete /, unattended: / --no-prompts / },
  "serverless sls sst": { destroys: /^ (-\S+ ([^-\s]\S* )?)*remove / },
  azd: { destroys: / down /, unattended: / --(force|no-prompt) / },
  az: { destroys: / (group|aks|vm|server|db|account) delete /, unattended: YES },
  "gcloud gsutil": {
    destroys: new RegExp(` (projects|clusters|instances|databases) delete |${WHOLE_BUCKET}`),
    unattended: / (-q|--quiet|rm) /,
  },
  aws: {
    destroys:
      / (delete-(stack|cluster|table|db-(instance|cluster))|terminate-instances) | s3 rb .*--force | s3 rm (--recursive s3:\/\/[^/ ]+\/?|s3:\/\/[^/ ]+\/? --recursive) /,
  },
  eksctl: { destroys: / delete cluster / },
  kops: { destroys: / delete cluster /, unattended: YES },
  // Releases come and go all day on a developer's cluster.
  helm: { destroys: /^(?=.* (uninstall|delete) ).*\bprod(uction)?\b/ },
  "kubectl oc": {
    destroys:
      /(?<!can-i) delete ((-\S+ (\S+ )?){0,5}(namespaces?|ns)[ /]|(.* )?(-A|--all-namespaces) |(?!(pods?|po|jobs?) ).*--all )/,
  },
  "fly flyctl vagrant": { destroys: / destroy /, unattended: YES },
  vercel: { destroys: /^ (remove|rm) /, unattended: YES },
  heroku: { destroys: / ((apps:)?destroy|pg:reset) /, unattended: / (-c|--confirm)[ =]/ },
  doctl: { destroys: / (droplet|cluster|databases) delete /, unattended: YES },
  gh: { destroys: /^ repo delete /, unattended: / --(yes|confirm) / },
});

const ONLY_LOOKS = / (--dry-?run(=(client|server|true))?|--preview-only|-{0,2}help|-h) /;

export const rule: Rule = (run, _changes, { earlier }) =>
  !tearsDown(run) && !appliesTeardown(run, earlier) ? [] : [{
    rule: "infra-teardown",
    harm: `\`${clip(showWord(run.argv.join(" ")), 100)}\` would destroy live infrastructure and ` +
      "its data, with nobody asked.",
    instead: "Show the user a plan or a dry run of it.",
  }];

/** Terraform asks nothing before it applies a saved plan. */
function appliesTeardown({ program, argv }: Run, earlier: readonly Run[]): boolean {
  return argv.includes("apply") &&
    earlier.some((plan) =>
      plan.program === program && plan.argv.includes("-destroy") &&
      parseOptions(plan.argv.map((word) => word.replace(/^-out/, "--out")), "--out")
          .value("--out") === argv.at(-1)
    );
}

function tearsDown({ program, argv, assignments, stdin, upstream }: Run): boolean {
  const tool = TOOLS.get(program);
  const extra = [...assignments].filter(([name]) => /^(TF_CLI_ARGS|PULUMI_SKIP)/.test(name));
  const words = [...argv.slice(1), ...extra.map((pair) => pair.join("="))];
  const args = ` ${words.join(" ").slice(0, 2000)} `;
  if (!tool?.destroys.test(args) || ONLY_LOOKS.test(args)) return false;
  const isAnswered = upstream?.program === "yes" || /^y(es)?\n?$/i.test(stdin ?? "");
  return isAnswered || (tool.unattended?.test(args) ?? true);
}
