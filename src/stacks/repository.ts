import { gitOutput } from "../platform/git.ts";
import { basename } from "../platform/paths.ts";
import { Folder } from "./folder.ts";
import { walk } from "./walk.ts";

/** A program that one of the project's workflows, hooks or tasks would start. */
export interface ProjectCommand {
  /** A NUL stands for text that cannot be known. */
  readonly argv: readonly string[];
  /** From the root. Undefined when it cannot be known. */
  readonly folder?: string;
  /** Each is `NAME=value`. */
  readonly env: readonly string[];
  /** For people, such as "the task lint of package.json". */
  readonly source: string;
  /** In a workflow, the name of the job, whose steps share one checkout. */
  readonly job?: string;
  /** The release that an action or a hook installs, as in `2.7`. */
  readonly release?: string;
  /**
   * `enforced` by CI or a git hook, a task with a `usual` name such as `lint`, any `other` task, or
   * `tolerated` when it fails.
   */
  readonly weight: "enforced" | "usual" | "other" | "tolerated";
  /** Whether something fails if it changes a file. */
  readonly failsOnChange?: boolean;
  /** For a hook, whether it is given this file. */
  takes?(file: string): boolean;
  /** It runs commands that cannot be read. */
  readonly isUnread?: boolean;
}

/** The working tree as a whole, for the questions that a walk upwards cannot answer. */
export class Repository {
  readonly root: Folder;
  /** What its own workflows and tasks run, once that has been read. */
  commands: readonly ProjectCommand[] = [];
  readonly #isThirdParty: (root: Folder, file: string) => boolean;
  #files?: Promise<string[]>;

  constructor(root: string, isThirdParty: (root: Folder, file: string) => boolean) {
    this.#isThirdParty = isThirdParty;
    this.root = new Folder(root);
  }

  /** The project's own files, from the root: none that is ignored or a dependency's. */
  files(): Promise<string[]> {
    return this.#files ??= this.#list();
  }

  owns(file: string): boolean {
    return !this.#isThirdParty(this.root, file);
  }

  async foldersWith(names: readonly string[]): Promise<Folder[]> {
    const files = (await this.files()).filter((file) =>
      names.some((name) => file.endsWith(name) && basename(file) === name)
    );
    return [...new Set(files.map((file) => this.root.folderOf(file)))];
  }

  async #list(): Promise<string[]> {
    const { path } = this.root;
    const listed = await gitOutput(path, ["ls-files", "-z", "-co", "--exclude-standard"]);
    const files = listed?.split("\0") ??
      [...walk(path)].filter(({ kind }) => kind === "file").map((file) =>
        file.path.slice(path.length + 1)
      );
    return files.filter((file) => file && this.owns(file));
  }
}
