import type { Rule } from "../line.ts";
import { byName, parseOptions } from "../options.ts";
import { type Run, showWord } from "../run.ts";

const DEVICE =
  /^\/dev\/((sd|hd|vd|xvd)[a-z*?[\0]|nvme|mmcblk|r?disk|mapper\/|md[\d/]|dm-|loop\d|mtd|nbd|zvol\/|root$|k?mem$|port$|[\w-]{0,40}vg\w{0,40}\/)|^\/proc\/sysrq-trigger$|^[\\/]+\.[\\/]physicaldrive/i;

type Destroys = (args: readonly string[]) => boolean;

const unless = (looks: string): Destroys => (args) => !parseOptions(args).has(looks);
const withWord = (pattern: RegExp): Destroys => (args) => args.some((arg) => pattern.test(arg));

/** These harm only when they are pointed at a device: an image in a file is fine. */
const ON_DEVICE = byName<Destroys>({
  "mkfs mkswap mkdosfs mkntfs newfs blkdiscard pvcreate pvremove": unless("--dry-run"),
  "mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4": unless("-n"),
  "fdisk sfdisk cfdisk gdisk": unless("-l --list -d --dump -J --json -s -V"),
  sgdisk: (args) => !unless("-Z -z -o -d -n --zap --zap-all --clear --delete --new")(args),
  wipefs: (args) => !unless("-a --all -o --offset")(args) && unless("-n --no-act")(args),
  parted: withWord(/^(mklabel|mktable|mkpart|rm|resizepart)\b/),
  cryptsetup: withWord(/^(luksFormat|luksErase|erase)$/),
  badblocks: withWord(/^-[a-z]*w/),
  hdparm: withWord(/^--(security-erase|trim-sector)/),
  nvme: withWord(/^(format|sanitize)$/),
  mdadm: withWord(/^--(zero-superblock|create)$/),
});

const ALWAYS = byName<Destroys>({
  diskutil: withWord(/^(erase\w+|(zero|random|partition)Disk|secureErase|reformat|delete\w+)$/i),
  "lvremove vgremove": unless("-t --test --help"),
  "zpool zfs": (args) => args[0] === "destroy" && unless("-n")(args),
  format: withWord(/^[a-z]:\\?$/i),
  "format-volume clear-disk remove-partition initialize-disk": () => true,
});

function targetOf({ program, argv }: Run): string | undefined {
  const args = argv.slice(1);
  if (ALWAYS.get(program)?.(args)) return `a disk with ${program}`;
  // A device is told by the start of its name, so the rest need not be known.
  const isDevice = (word: string) => DEVICE.test(word);
  if (program === "dd") return args.map((arg) => /^of=(.*)/.exec(arg)?.[1] ?? "").find(isDevice);
  const destroys = ON_DEVICE.get(program) ??
    ON_DEVICE.get(program.replace(/^(mkfs|newfs)[._].*/, "$1"));
  return destroys?.(args) ? args.find(isDevice) : undefined;
}

export const rule: Rule = (run, changes) => {
  const written = changes.find(({ kind, path }) =>
    (kind === "write" || kind === "delete") && DEVICE.test(path)
  );
  const target = written?.path ?? targetOf(run);
  return target === undefined ? [] : [{
    rule: "disk-write",
    harm: `This would write straight to ${showWord(target)}, and destroy what is stored there.`,
    instead: "Work on an image file instead.",
  }];
};
