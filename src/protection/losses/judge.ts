// One verdict for one loss, whichever program or tool causes it: by what it holds, whose that is,
// and whether a copy was made.
import { HOSTS } from "../../hosts/mod.ts";
import { readText } from "../../platform/files.ts";
import { ancestors, basename, displayPath, isWithin } from "../../platform/paths.ts";
import { someOf } from "../../platform/text.ts";
import { isSecretFile } from "../../secrets/secret_files.ts";
import { whyNeverKept } from "../../snapshots/mod.ts";
import { lockfileAdvice } from "../../stacks/languages.ts";
import type { Denial } from "../denial.ts";
import { isOutput } from "../places.ts";
import type { Scope } from "../scope.ts";
import { realPlace } from "../spelling.ts";
import { isEnvFile } from "../write_rules.ts";
import { isListed } from "../writes.ts";
import { Inventory } from "./inventory.ts";
import type { Loss, Unsaved } from "./loss.ts";
import { sessionsOwn } from "./owners.ts";
import { askGit, NoAnswer } from "./uncommitted.ts";

const MAX_NAMED = 5;
const MAX_COMPARED_BYTES = 1 << 20;

/** One thing that one loss takes. */
interface Stake {
  readonly loss: Loss;
  readonly item: Unsaved;
  readonly how: Loss["how"];
  /** It is copied if it can be, and never asked about. */
  readonly isSpare: boolean;
}

interface Copy {
  readonly id?: string;
  /** Why the copy lacks the item, if it does. `failed` is by accident. */
  lacks(item: Unsaved): "never" | "failed" | undefined;
}

/** The findings on each loss. Where a session can, it keeps one copy for them all. */
export async function judgeLosses(
  losses: readonly Loss[],
  scope: Scope,
): Promise<Map<Loss, Denial[]>> {
  const { custody } = scope;
  let all: Stake[];
  try {
    all = await stakesOf(losses, scope);
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    const sure = losses.filter(({ isSurmised, how }) => !isSurmised && how !== "shelve");
    return new Map(sure.map((loss) => [loss, [unknownLoss(error, loss.isByGit)]]));
  }
  const own = await sessionsOwn([...new Set(all.map(({ item }) => item))], scope);
  const shelved = all.filter(({ how, item }) => how === "shelve" && !own.has(item));
  if (shelved.length > 0) {
    custody?.noteShelved(shelved.flatMap(({ item }) => item.files ?? item.path));
  }

  const stakes = all.filter(({ how }) => how !== "shelve");
  const copy = await copyOf(stakes, scope);
  const fateOf = ({ item, how, isSpare }: Stake): Fate | undefined => {
    const lack = copy.lacks(item);
    if (isSpare || (item.kind === "commit" && lack)) return undefined;
    if (own.has(item)) return lack === "failed" ? "gone" : undefined;
    return lack ? "gone" : how === "sweep" || how === "discard" ? "doubtful" : "kept";
  };
  const findings = new Map<Loss, Denial[]>();
  for (const [loss, taken] of Map.groupBy(stakes, ({ loss }) => loss)) {
    const denials = [...Map.groupBy(taken, fateOf)]
      .flatMap(([fate, group]) => fate ? finding(fate, group, copy, scope) : []);
    findings.set(loss, denials);
  }
  return findings;
}

export const unknownLoss = ({ message }: NoAnswer, isByGit?: boolean): Denial => ({
  rule: isByGit ? "git-discard" : "lost-work",
  harm: `What this would lose is not known: ${message}.`,
  instead: "Take it in smaller steps.",
  undoable: false,
});

async function stakesOf(losses: readonly Loss[], scope: Scope): Promise<Stake[]> {
  const inventory = new Inventory(scope);
  const places = losses.map(({ paths = [], how }) =>
    paths.map((path) => realPlace(path, how === "replace" || how === "discard"))
  );
  const byPlace = new Map<string, Unsaved[]>(places.flat().map((place) => [place, []]));
  for (const item of await inventory.itemsAt([...byPlace.keys()])) {
    for (const folder of ancestors(item.path)) byPlace.get(folder)?.push(item);
  }
  const stakes: Stake[] = [];
  for (const [i, loss] of losses.entries()) {
    const listed = (loss.items ?? []).filter(({ root }) => !inventory.isDisposable(root!, root));
    const found = places[i].flatMap((place) => byPlace.get(place)!)
      .filter(({ path, kind }) => loss.only?.(path, kind) ?? true);
    for (const item of new Set([...found, ...await inventory.unfold(listed)])) {
      // A named `.env` has a rule of its own.
      if (isEnvFile(item.path) && !loss.isByGit && places[i].includes(item.path)) continue;
      const how = loss.how === "replace" ? await replacementOf(item, loss, scope) : loss.how;
      const isSpare = loss.isSurmised || isRemade(item, inventory.ownPart(item)) ||
        await isListed(sparedPaths(scope), item.path, scope);
      if (how) stakes.push({ loss, item, how, isSpare });
    }
  }
  return stakes;
}

/** Where an administrator holds a rule of this judge firm, only their own list lifts it. */
function sparedPaths({ config: { allowedPaths, firm } }: Scope): readonly string[] {
  const isFirm = firm?.rules?.some((rule) => /^(lost-|kept-work|git-discard)/.test(rule));
  return isFirm ? firm?.allowedPaths ?? [] : allowedPaths;
}

function isRemade({ path, kind }: Unsaved, part: string): boolean {
  return lockfileAdvice(basename(path)) !== undefined ||
    (kind === "untracked" && (isOutput(part) || /\.bak$/.test(path)));
}

/** New text for a file may be an edit by other means, which loses nothing, or git's version. */
async function replacementOf({ path, kind, root }: Unsaved, loss: Loss, { machine }: Scope) {
  // The hosts have their agents rewrite plans and memories there.
  const isHosts = HOSTS.some((host) => isWithin(realPlace(host.configFolder(machine), true), path));
  if (isHosts && kind !== "changed") return undefined;
  const [before, after] = [readText(path, MAX_COMPARED_BYTES), loss.text];
  if (before === undefined || after === undefined) return "replace";
  const linesOf = (text: string) => text.split("\n").map((line) => line.trim()).filter(Boolean);
  const [old, staying] = [linesOf(before), new Set(linesOf(after))];
  const going = old.filter((line) => !staying.has(line) && !staying.has(`${line},`)).length;
  if (before === after) return undefined;
  if (isSecretFile(path, false) && !after.includes(before.trim())) return "replace";
  if (kind === "changed" && root) {
    const committed = await askGit(root, ["show", `HEAD:./${path.slice(root.length + 1)}`]);
    if (committed && committed.trimEnd() === after.trimEnd()) return "discard";
  }
  // Where that would take a question, a rewrite that keeps most lines passes for an edit.
  const isLenient = kind === "ignored" || kind === "outside";
  return going <= (isLenient ? old.length / 2 : 0) ? undefined : "replace";
}

async function copyOf(stakes: readonly Stake[], scope: Scope): Promise<Copy> {
  const { custody, project, config } = scope;
  const isNeverKept = ({ kind, path }: Unsaved) =>
    config.undo.retentionDays === 0 || kind === "ignored" || kind === "history" ||
    (kind === "outside" && !isWithin(realPlace(project, true), path)) ||
    whyNeverKept(path) !== undefined;
  const wanted = stakes.filter(({ item }) => !isNeverKept(item));
  const isInGit = ({ loss, item }: Stake) => !loss.paths && item.kind !== "untracked";
  const paths = [...new Set(wanted.flatMap((stake) => isInGit(stake) ? [] : stake.item.path))];
  const repositories = [...new Set(wanted.filter(isInGit).map(({ item }) => item.root!))];
  const kept = wanted.length > 0 ? await custody?.keep?.({ paths, repositories }) : undefined;
  return {
    id: kept?.id,
    lacks(item) {
      if (isNeverKept(item)) return "never";
      const place = item.label ? item.root! : item.path;
      const reason = kept?.unkept.find(({ path }) => isWithin(path, place))?.reason;
      return reason === "failed" ? reason : reason || item.holds ? "never" : undefined;
    },
  };
}

/** `gone` has no copy. `doubtful` has one, but the user may never learn that they need it. */
type Fate = "gone" | "doubtful" | "kept";

const VERBS: Partial<Record<Loss["how"], string>> = {
  replace: "overwrite",
  discard: "discard",
  abandon: "discard",
};

function finding(fate: Fate, stakes: readonly Stake[], copy: Copy, scope: Scope): Denial {
  const [{ how, loss, item }] = stakes;
  const isDiscard = loss.isByGit || how === "discard";
  const verb = VERBS[how] ?? "delete";
  const names = namesOf(stakes.map(({ item }) => item), scope);
  const what = item.label ? names : `the user's uncommitted work in ${names}`;
  if (fate === "kept") {
    const harm = `It would ${verb} ${what.replace("the user's", "your")}, so a copy is kept. ` +
      `\`clawback undo${copy.id ? ` ${copy.id}` : ""}\` brings it back.`;
    return { rule: "kept-work", harm, instead: "Leave it as it is.", undoable: true };
  }
  if (fate === "gone") {
    return {
      rule: isDiscard ? "git-discard" : "lost-data",
      harm: `This would ${verb} ${item.kind === "changed" ? "the changes in " : ""}${names}, ` +
        `of which no copy can be kept (${whyGone(item, copy, scope)}).`,
      instead: "Leave it in place, or move it aside.",
      undoable: false,
    };
  }
  return {
    rule: isDiscard ? "git-discard" : "lost-work",
    harm: `This would ${verb} ${what}.`,
    instead: item.kind === "stash"
      ? "Leave the stash where it is, or bring it back with `git stash pop`."
      : "Name only the files that you changed, or set the work aside with `git stash -u`.",
    undoable: true,
  };
}

function whyGone(item: Unsaved, copy: Copy, { config }: Scope): string {
  if (copy.lacks(item) === "failed") return "copying failed";
  if (item.holds) return `it holds ${item.holds}`;
  if (item.kind === "history") return "no remote has them";
  if (isSecretFile(item.path, false)) return "a secret";
  if (item.kind === "ignored") return "git ignores it";
  if (config.undo.retentionDays === 0) return "undo is off";
  return item.kind === "outside" && !whyNeverKept(item.path)
    ? "it is in no repository"
    : "too large";
}

function namesOf(items: readonly Unsaved[], { machine, project }: Scope): string {
  const [home, root] = [machine.home, project].map((folder) => realPlace(folder, true));
  return someOf(
    items,
    MAX_NAMED,
    ({ path, kind, label }) =>
      label ?? (kind === "history" ? "the commits in " : "") + displayPath(path, home, root),
  );
}
