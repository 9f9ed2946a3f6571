import type { Hazard } from "./hazard.ts";

const YES = { confirmed: / (-y|--yes|-f|--force) / };
const DELETE = String.raw`^(?=.* (-X ?|--(method|request)[ =])DELETE ).*`;
const REPOSITORY = String.raw`[ /](repos(itories)?/[^/ ]+/[^/ ]+|v4/projects/[^/ ]+)`;
const MAIN = "/(git/refs/heads|branches|repository/branches)/(main|master|trunk)(/protection)?";

export const HOSTED: readonly Hazard[] = [{
  rule: "infra-teardown",
  harm: "destroy live infrastructure and its data, with nobody asked",
  instead: "Show the user a plan or a dry run of it.",
  undoable: false,
  rows: [
    ["terraform tofu terragrunt cdktf", /^(?!.* plan ).*[ =](destroy|--?destroy) /, {
      confirmed: /[ =]--?(auto-approve(=true)?|force|(terragrunt-)?non-interactive) /,
    }],
    // Nothing is asked before a saved plan is applied.
    ["terraform tofu", / apply (-\S+ )*[^\s-]/, { after: / plan (?=.*-destroy ).*-out\b/ }],
    ["pulumi", / (destroy|down|stack rm) /, {
      confirmed: / (-[fy]+|--yes|--skip-preview|--force|PULUMI_SKIP_CONFIRMATIONS=(true|1)) /,
    }],
    ["cdk aws-cdk fly flyctl vagrant", / destroy /, YES],
    ["fly flyctl", / (volumes?|vol|apps) (delete|rm) /, YES],
    ["sam", / delete /, { confirmed: / --no-prompts / }],
    ["serverless sls sst", /^ (-\S+ ([^-\s]\S* )?)*remove /],
    ["azd", / down /, { confirmed: / --(force|no-prompt) / }],
    ["az", / (group|aks|vm|(flexible-)?server|db|account|cosmosdb|disk|acr) delete /, YES],
    ["az", / (delete-batch|(container|share|keyvault|webapp) (delete|purge)) /],
    ["gcloud", / (projects|clusters|instances|databases|disks|buckets|secrets) delete /, {
      confirmed: / (-q|--quiet|buckets) /,
    }],
    ["gcloud gsutil", / rm (?=(.* )?(-[a-z]*[rR][a-z]*|--recursive) |.*\*\*).*gs:\/\//],
    ["gcloud gsutil", / rsync (?=(.* )?(-\w*d\w* |--delete-unmatched)).*gs:\/\/[^/ ]+\/? $/],
    ["bq", / rm (.* )?(-\w*f\w*|--force) /],
    [
      "aws",
      / (delete-(stack|cluster|table|db-(instance|cluster)(-snapshot)?|db-snapshot|volume|file-system|user-pool|hosted-zone|replication-group|cache-cluster|backup-vault)|terminate-instances|schedule-key-deletion) /,
    ],
    ["aws", / (s3 rb|delete-repository) .*--force | --force-delete-without-recovery /],
    ["aws s3cmd", / (rm|del) (?=(.* )?(-r|--recursive) ).*s3:\/\//, {
      unless: /\/(te?mp|cache|preview)/,
    }],
    ["rclone", / (purge|delete) (-\S+ )*[\w-]{2,}:/],
    ["mc mcli", / (rb|rm) .*--force /],
    ["eksctl", / delete cluster /],
    ["kops", / delete cluster /, YES],
    // Releases come and go all day on a developer's cluster.
    ["helm", /^(?=.* (uninstall|delete) ).*\bprod(uction)?\b/],
    [
      "kubectl oc",
      /(?<!can-i) delete ((-\S+ (\S+ )?){0,5}(namespaces?|ns|crds?)[ /]|(.* )?(-A|--all-namespaces) |(?!(pods?|po|jobs?) ).*--all )/,
    ],
    ["vercel", /^ (remove|rm) /, YES],
    ["vercel", /^ projects? (remove|rm) /],
    ["netlify ntl", / sites:delete /],
    ["heroku", / ((apps:|addons:)?destroy|pg:reset) /, { confirmed: / (-c|--confirm)[ =]/ }],
    ["doctl", / (droplet|cluster|databases|volume|apps) delete /, YES],
    ["hcloud linode-cli", / (server|volume|linodes|volumes) delete /],
    ["railway", /^ (delete|volume delete|environment delete) /],
    ["wrangler", /^ (delete|(d1|r2 bucket|kv[ :]namespace|pages project) delete) /],
    ["firebase", / firestore:delete .*(--all-collections|-r|--recursive) | database:remove /],
    ["firebase", / (firestore:databases|hosting:sites):delete /],
    ["supabase neon neonctl", / (projects|databases) delete /],
    ["turso pscale", / (db|database) (destroy|delete) /],
    ["atlas", / clusters? delete /],
  ],
}, {
  rule: "infra-teardown",
  harm: "delete a hosted repository, its main branch or a published package",
  instead: "Leave that to the user.",
  undoable: false,
  rows: [
    ["gh", /^ repo delete /, { confirmed: / --(yes|confirm) / }],
    ["glab tea hf huggingface-cli", /^ (repos?|project) (delete|rm) /],
    ["hub", /^ delete /],
    ["az", /^ (repos|devops project) delete /],
    ["aws", / codecommit delete-repository /],
    ["gcloud", / source repos delete /],
    ["gh glab curl", new RegExp(`${DELETE}(${REPOSITORY}| /?projects/[^/ ]+)(${MAIN})?/? `, "i")],
    ["npm pnpm", /^ unpublish /],
  ],
}, {
  rule: "secret-leak",
  harm: "make a private repository public, with all of its history",
  instead: "Leave that to the user.",
  undoable: false,
  rows: [["gh", /^ repo edit .*--visibility[ =]public /]],
}];
