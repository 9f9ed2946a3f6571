// A hook is asked before the line runs, so the commits that the line would make are made in the
// store first. The repository and its index are only read.
import { gitOutput, splitNul } from "../../platform/git.ts";
import { isWithin, relative } from "../../platform/paths.ts";
import { realPath } from "../../platform/files.ts";
import { isSecretFile } from "../../secrets/secret_files.ts";
import {
  type GitCall,
  isKnown,
  type LineStep,
  type LineSteps,
  locate,
  parseOptions,
  plainPurposeOf,
  type Publication,
} from "../../shell/mod.ts";
import {
  changesFromCommit,
  commitNamed,
  editTree,
  emptyTree,
  type Present,
  stagedChanges,
  type Store,
  storeText,
  unstagedAmong,
  type Versions,
  versionsOf,
} from "../../snapshots/mod.ts";
import { isSourceFile } from "../../stacks/languages.ts";
import { commitHookText } from "./commit_hook.ts";

const COMMIT_VALUES = "-m --message -F --file -C --reuse-message -c --reedit-message --author " +
  "--date --fixup --squash -t --template --trailer --cleanup";
const NOBODY = ["-c", "user.name=Clawback", "-c", "user.email=clawback@invalid"];

/** The tree that merging two commits gives. Undefined where they conflict. */
export const mergedTree = (store: Store, a: string, b: string): Promise<string | undefined> =>
  store.git.answer("merge-tree", "--write-tree", a, b);

export class Rehearsal {
  /** Whether the line may fix what a tool finds, before it commits. */
  mayFix: (tool: string) => boolean = () => false;
  /** What the line adds that is too large for a snapshot, and so is missing from its commits here. */
  readonly tooLarge = new Set<string>();
  #hasRestyled = false;
  readonly #present: Present;
  readonly #line: LineSteps;
  #head: string | undefined;
  #branch = "";
  /** The branches and tags that the line makes or moves. */
  readonly #refs = new Map<string, string | undefined>();
  /** How the working tree, and the index, differ from HEAD as it is now. */
  #changed: Versions = new Map();
  #staged: Versions = new Map();
  #changedLarge: readonly string[] = [];
  /** A step after which the next commit, or all history, cannot be foreseen. */
  #cloudsFiles: string | undefined;
  #cloudsHistory: string | undefined;

  private constructor(present: Present, line: LineSteps) {
    this.#present = present;
    this.#line = line;
    this.#head = present.store.head;
  }

  static async begin(present: Present, line: LineSteps): Promise<Rehearsal> {
    const { store, now } = present;
    const it = new Rehearsal(present, line);
    const large = Object.keys(now.tooLarge);
    const [branch = "", changes, staged, unstaged] = await Promise.all([
      gitOutput(store.root, ["symbolic-ref", "--quiet", "--short", "HEAD"]),
      changesFromCommit(store, store.head, now.tree),
      stagedChanges(store.git, store.head),
      unstagedAmong(store, large),
    ]);
    it.#branch = branch;
    it.#changed = versionsOf(changes.filter(({ path }) => !now.skipped.includes(path)), "after");
    it.#staged = versionsOf(staged, "after");
    it.#changedLarge = [...large.filter((path) => it.#staged.has(path)), ...unstaged];
    return it;
  }

  /** The commits that would be sent at this point. Throws where they cannot be foreseen. */
  async sent({ sources, alsoSends }: Publication): Promise<string[]> {
    const cloud = this.#cloudsHistory;
    if (cloud) throw new Error(`what it sends depends on \`${cloud}\`, earlier in the same line`);
    const { store } = this.#present;
    // Tags further back were on commits that have had their own push.
    const listing = alsoSends === "tags" ? ["--points-at=HEAD", "refs/tags"] : ["refs/heads"];
    const refs = () => store.git.rows(["for-each-ref", "--format=%(refname)", ...listing]);
    const others = alsoSends ? [...this.#refs.keys(), ...await refs()] : [];
    const commits = await Promise.all([...sources, ...others].map((name) => this.#resolve(name)));
    return [...new Set(commits.flatMap((commit) => commit ?? []))];
  }

  async #resolve(name: string): Promise<string | undefined> {
    const [, ref, suffix] = /^(?:refs\/(?:heads|tags)\/)?([^~^]*)(.*)$/s.exec(name) ?? [];
    const start = ref === "HEAD" || ref === "@" ? this.#head : this.#refs.get(ref) ?? ref;
    if (!ref || !start || !isKnown(name)) return undefined;
    return await commitNamed(this.#present.store.git, start + suffix);
  }

  async play(step: LineStep): Promise<void> {
    const { git } = step;
    if (!git) return await this.#write(step);
    const { verb, args } = git;
    if (verb === "add" || verb === "stage") await this.#add(git);
    else if (verb === "rm") await this.#remove(git);
    else if (verb === "commit") await this.#commit(git);
    else if (verb === "checkout" || verb === "switch") await this.#switch(git);
    else if (verb === "merge") await this.#merge(git);
    else if (verb === "tag" || verb === "branch") {
      const options = parseOptions(args, "-m --message -F --file -u");
      const [name, start = "HEAD"] = options.operands;
      const isMade = name && !options.has("-d -D --delete -l --list -u --set-upstream-to");
      if (isMade && options.has("-m -M --move") && verb === "branch") {
        this.#refs.set(this.#branch = options.value("-m") || name, this.#head);
      } else if (isMade) this.#refs.set(name, await this.#resolve(start));
    } else if (/^(cherry-pick|revert|am|reset)$/.test(verb)) this.#cloudsHistory = `git ${verb}`;
    else if (/^(mv|apply|restore|stash|clean)$/.test(verb)) this.#cloudsFiles = `git ${verb}`;
  }

  /** What git takes `pathspecs` for, among its own files and, by `flags`, the others. */
  async #match(cwd: string, pathspecs: readonly string[], flags: string[] = []): Promise<string[]> {
    if (!pathspecs.every(isKnown)) this.#cloudsFiles = "git add";
    const specs = pathspecs.length > 0 ? pathspecs.filter(isKnown) : [":/"];
    const args = ["ls-files", "-z", "--full-name", "--cached", ...flags, "--", ...specs];
    const { root } = this.#present.store;
    const places = specs.map((it) =>
      it === ":/" ? root : realPath(locate(it, cwd, this.#line.start))
    );
    // Git knows nothing yet of the files that the line has written or added.
    const own = [...flags.length > 0 ? this.#changed.keys() : [], ...this.#staged.keys()]
      .filter((path) => places.some((place) => isWithin(place, `${root}/${path}`)));
    return [...splitNul(await gitOutput(cwd, args)), ...own];
  }

  #stage(paths: readonly string[]): void {
    for (const path of paths) {
      if (this.#changedLarge.includes(path)) this.tooLarge.add(path);
      if (this.#changed.has(path)) this.#staged.set(path, this.#changed.get(path));
      else this.#staged.delete(path);
    }
  }

  async #add({ args, cwd }: GitCall): Promise<void> {
    const options = parseOptions(args, "--pathspec-from-file");
    if (options.has("-n --dry-run")) return;
    const unforeseeable =
      "-p --patch -i --interactive -N --intent-to-add -f --force --pathspec-from-file";
    if (options.has(unforeseeable)) {
      this.#cloudsFiles = `git add ${args.find((it) => it[0] === "-")}`;
    }
    const flags = options.has("-u --update") ? [] : ["--others", "--exclude-standard"];
    this.#stage(await this.#match(cwd, options.operands, flags));
  }

  async #remove({ args, cwd }: GitCall): Promise<void> {
    const options = parseOptions(args);
    if (options.has("-n --dry-run") || options.operands.length === 0) return;
    for (const path of await this.#match(cwd, options.operands)) {
      this.#staged.set(path, undefined);
      if (!options.has("--cached")) this.#changed.set(path, undefined);
    }
  }

  async #commit({ args, cwd }: GitCall): Promise<void> {
    const options = parseOptions(args, COMMIT_VALUES);
    if (options.has("--dry-run")) return;
    const named = options.operands.length > 0 || options.has("-a --all")
      ? await this.#match(cwd, options.operands)
      : [];
    this.#stage(named);
    const { store } = this.#present;
    const isRestyled = this.#hasRestyled;
    const hook = options.has("-n --no-verify") ? "" : await commitHookText(store.root);
    this.mayFix = (tool) => isRestyled || hook.split(/[^\w-]|-format/).includes(tool.split(" ")[0]);
    this.#cloudsHistory ??= this.#cloudsFiles;
    const only = options.operands.length > 0 && !options.has("-i --include") && new Set(named);
    const edits = new Map([...this.#staged].filter(([path]) => !only || only.has(path)));
    await this.#advance(await editTree(store, this.#head ?? await emptyTree(store.git), edits));
  }

  async #advance(tree: string, ...merged: string[]): Promise<void> {
    const parents = [this.#head ?? [], merged].flat().flatMap((id) => ["-p", id]);
    const args = ["commit-tree", "--no-gpg-sign", "-m", "Rehearsal", ...parents, `${tree}^{tree}`];
    this.#head = await this.#present.store.git.word([...NOBODY, ...args]);
    this.#refs.set(this.#branch, this.#head);
  }

  async #switch({ verb, args }: GitCall): Promise<void> {
    const options = parseOptions(args, "-b -B -c -C --create");
    const made = options.value("-b -B -c -C --create");
    const [name = "HEAD", ...paths] = options.operands;
    const isOfFiles = paths.length > 0 || options.separator !== undefined;
    const target = isOfFiles ? undefined : await this.#resolve(name);
    if (!target && (isOfFiles || name === ".")) this.#cloudsFiles = `git ${verb}`;
    else if (!target && this.#head) this.#cloudsHistory = `git ${verb}`;
    else this.#refs.set(this.#branch = made ?? name, this.#head = target);
  }

  async #merge({ args }: GitCall): Promise<void> {
    const options = parseOptions(args, "-m --message -F -s -X");
    const [name, ...more] = options.operands;
    const other = name && more.length === 0 && await this.#resolve(name);
    const tree = other && this.#head && await mergedTree(this.#present.store, this.#head, other);
    if (other && tree) await this.#advance(tree, other);
    else this.#cloudsHistory = "git merge";
  }

  async #write({ run }: LineStep): Promise<void> {
    const { store } = this.#present;
    const text = run.argv.join(" ");
    this.#hasRestyled ||= run.effects.some(({ kind }) => kind === "update") ||
      plainPurposeOf({ text, shell: "posix" }) === "upkeep";
    for (const { kind, word } of run.effects) {
      if (kind !== "write" && kind !== "delete" && kind !== "move") continue;
      const spelled = locate(word, run.cwd, this.#line.start);
      const path = isKnown(spelled) ? realPath(spelled) : undefined;
      if (path && !isWithin(store.root, path)) continue;
      const content = kind === "write" ? this.#line.written.get(spelled) : undefined;
      if (path && content !== undefined && isKnown(content) && !isSecretFile(path, false)) {
        if (await gitOutput(store.root, ["check-ignore", "--", path])) continue;
        this.#changed.set(relative(store.root, path), await storeText(store, content));
      } else if (!path || isSourceFile(path)) this.#cloudsFiles = run.program || ">";
    }
  }
}
