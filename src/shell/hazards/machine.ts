import { ALWAYS, type Hazard } from "./hazard.ts";

const DEVICES = String
  .raw`/dev/((sd|hd|vd|xvd)[a-z*?[\0]|nvme|pmem|mmcblk|r?disk|mapper/|md[\d/]|dm-|loop\d|mtd|nbd|zvol/|root\b|k?mem\b|port\b|[\w-]{0,40}vg\w{0,40}/)`;
export const DEVICE = new RegExp(
  String.raw`^${DEVICES}|^/proc/sysrq-trigger$|^[\\/]+\.[\\/]physicaldrive`,
  "i",
);

/** An image in a file is fine. */
const onDevice = (when: string = "") => new RegExp(`^(?=.* ${DEVICES}).*${when}`);

/** Names under which the user's own programs run too, the agent among them. */
const BROAD = "(node(js)?|python[\\d.]*|java|ruby|php|perl|deno|bun|dotnet|go|cargo|npm|npx|pnpm|" +
  "yarn|(ba|z|fi)?sh|pwsh|powershell|cmd|ssh|sshd|tmux|screen|git|n?vim|emacs|code|cursor|electron|" +
  "claude|codex|(google )?chrome|chromium|firefox|safari|msedge|terminal|iterm2?|docker|dockerd|" +
  "postgres|mysqld|mongod|redis-server|\\.\\*?|\\*)(\\.exe|\\*)?";

/** A pattern of which one alternative is such a name. */
const BROAD_PATTERN = `(\\S{1,80}\\|)?\\^?${BROAD}\\$?(\\|\\S+)?`;
const ONLY_BROAD = new RegExp(
  `^( -\\S+( (TERM|KILL|\\d+))?| -[uU] \\S+)* ${BROAD_PATTERN} (-\\S+ |\\w+=\\S* )*$`,
  "i",
);
const SEARCH = " (pgrep|pidof|e?grep|get-process|gps|ps)( -[^v ]+)*";
/** A second search, before or after the first, picks out some of the processes. */
const NARROWS = " e?grep( -[^v ]+)* [^-].*";
const LISTS_BROAD = new RegExp(
  `(?<!${NARROWS}\n)^${SEARCH} ${BROAD_PATTERN} $(?!\n${NARROWS})`,
  "im",
);

export const MACHINE: readonly Hazard[] = [{
  rule: "disk-write",
  harm: "write straight to a disk, and destroy what is stored there",
  instead: "Work on an image file instead.",
  rows: [
    ["mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard", onDevice(), { unless: /^ -[nN] \// }],
    ["pvcreate pvremove", onDevice(), { unless: / (-t|--test) / }],
    ["lvremove vgremove", ALWAYS, { unless: / (-t|--test) / }],
    ["fdisk sfdisk cfdisk gdisk", onDevice(), {
      unless: / (-\w?[ldJsVn]\w?|--(list|dump|json|no-act)) /,
    }],
    ["sgdisk", onDevice(" (-[Zzodn]|--(zap|clear|delete|new))"), { unless: / -P / }],
    ["wipefs", onDevice(" (-\\w*[ao]|--all|--offset)"), { unless: / (-\w*n\w*|--no-act) / }],
    ["parted", onDevice(" (mklabel|mktable|mkpart|rm|resizepart)\\b")],
    ["cryptsetup", onDevice(" (luksFormat|luksErase|erase) ")],
    ["badblocks", onDevice(" -[a-z]*w")],
    ["hdparm", onDevice(" --(security-erase|trim-sector)")],
    ["nvme", onDevice(" (format|sanitize) ")],
    ["mdadm", onDevice(" --(zero-superblock|create) ")],
    ["diskutil", / (erase\w+|(zero|random|partition)Disk|secureErase|reformat|delete\w+) /i],
    ["zpool zfs", /^ destroy /, { unless: / -\w*n\w* / }],
    ["format", / [a-z]:[\\/]? /i],
    ["format-volume clear-disk remove-partition initialize-disk", ALWAYS],
  ],
}, {
  rule: "broad-kill",
  harm: "end every process of that kind, the user's own too",
  instead: "End the process that you started, by its id or its port.",
  spares: "containers",
  rows: [
    ["pkill killall", ONLY_BROAD, { unless: / (-0|-P\S*|--parent|-[no]|-l|-s 0) / }],
    ["killall", new RegExp(` ${BROAD} `, "i"), { unless: / -[0ls] / }],
    ["pkill killall", /^( -\S+)* (-[uU]|--user) \S+ (-\S+ )*$/],
    ["killall5", ALWAYS],
    ["kill", /^ (-\S+ |-s \w+ |-- )+-1 $/],
    ["taskkill", new RegExp(` /+im ${BROAD} `, "i"), { unless: / \/+fi /i }],
    ["stop-process spps", new RegExp(` ${BROAD} `, "i")],
    ["kill stop-process spps", /\0|^ +(-\w+ )*$/, {
      after: LISTS_BROAD,
      notAfter: /^ (lsof|ss|netstat|where(-object)?|\?) /im,
    }],
    ["tmux", /^ kill-server /],
  ],
}, {
  rule: "lost-data",
  harm: "remove or replace all of the user's scheduled jobs",
  instead: "Add to them, as in `(crontab -l; echo JOB) | crontab -`.",
  undoable: false,
  spares: "containers",
  rows: [
    ["crontab", / -i?r /],
    ["crontab", /^ (-u \S+ )?(-|[^\s-]\S*)? ?$/, { notAfter: / crontab (-u \S+ )?-l / }],
  ],
}, {
  rule: "lost-data",
  harm: "delete keys or backups",
  instead: "Leave that to the user.",
  undoable: false,
  rows: [
    ["gpg gpg2", / --delete-secret/],
    ["security", /^ delete-keychain /],
    ["tmutil", /^ delete /],
    ["vssadmin", /^ delete shadows /i],
  ],
}, {
  rule: "credentials",
  harm: "show a password from the user's keychain",
  instead: "Let the tool that needs it read it.",
  rows: [
    ["security", /^ (dump-keychain|find-\w+-password (.* )?-[wg]) /],
    ["secret-tool", /^ (lookup|search) /],
  ],
}, {
  rule: "git-discard",
  harm: "rewrite all of the history, and drop the uncommitted changes, stashes and reflogs",
  instead: "Do it in a fresh clone, where it needs no force.",
  undoable: false,
  rows: [
    ["git", /^ (-C \S+ )?filter-repo (.* )?(-f|--force) /, { unless: / --analyze / }],
    ["git-filter-repo", / (-f|--force) /, { unless: / --analyze / }],
  ],
}, {
  rule: "git-discard",
  harm: "overwrite the edits that the user has made since",
  instead: "Run it without `--force`, and tell the user which files conflict.",
  undoable: true,
  rows: [["clawback", /^ undo (.* )?(-f|--force) /]],
}, {
  rule: "skip-git-hooks",
  harm: "skip the checks that the repository's git hooks make",
  instead: "Let the hooks run, and fix what they report.",
  rows: [
    ["husky lefthook pre-commit prek overcommit", /^ (--)?uninstall /],
    ["npm pnpm yarn lerna", /^ version .* (--no-commit-hooks|HUSKY=0) /],
  ],
}];
