import { listDirectory, readText } from "../platform/files.ts";
import { asObject, type JsonObject } from "../platform/json.ts";
import { getNodeValue, readDocument } from "../platform/jsonc.ts";
import { dirname, isWithin, join, resolve } from "../platform/paths.ts";
import { parseToml } from "../platform/toml.ts";

const MAX_CONFIG_BYTES = 4 << 20;

/** A folder of one tree, as detection sees it. Each listing and file is read once. */
export class Folder {
  readonly path: string;
  readonly root: Folder;
  #folders = new Map<string, Folder>();
  #parsed = new Map<string, unknown>();
  #names?: ReadonlySet<string>;

  constructor(path: string, root?: Folder) {
    this.path = path;
    this.root = root ?? this;
  }

  /** Another folder of the same tree, by a path that is absolute or starts here. */
  at(path: string): Folder {
    const { root } = this;
    const absolute = resolve(this.path, path);
    if (absolute === root.path) return root;
    const folder = root.#folders.get(absolute) ?? new Folder(absolute, root);
    root.#folders.set(absolute, folder);
    return folder;
  }

  /** The one that holds the file at such a path. */
  folderOf(path: string): Folder {
    return this.at(dirname(path));
  }

  /** This folder, then each parent up to the tree's root. Empty outside the tree. */
  lineage(): Folder[] {
    if (this === this.root) return [this];
    return isWithin(this.root.path, this.path) ? [this, ...this.folderOf(this.path).lineage()] : [];
  }

  /** The first folder of the lineage that has `name`. */
  nearestWith(name: string): Folder | undefined {
    return this.lineage().find((folder) => folder.has(name));
  }

  /** From the tree's root, and empty for the root itself. */
  get relativePath(): string {
    return this.path.slice(this.root.path.length).replace(/^\//, "");
  }

  get names(): ReadonlySet<string> {
    return this.#names ??= new Set(listDirectory(this.path).map(({ name }) => name));
  }

  has(name: string): boolean {
    return this.names.has(name);
  }

  /** The first of `names` that is here. */
  find(names: readonly string[]): string | undefined {
    return names.find((name) => this.has(name));
  }

  /** Empty for a file that is absent. */
  text(name: string): string {
    return (this.has(name) && readText(join(this.path, name), MAX_CONFIG_BYTES)) || "";
  }

  /** The value under a chain of keys in a TOML file, or in what can be read of a JSON file. */
  value(name: string, ...keys: string[]): unknown {
    if (!this.#parsed.has(name)) this.#parsed.set(name, parse(name, this.text(name)));
    return keys.reduce((value, key) => asObject(value)[key], this.#parsed.get(name));
  }

  /** The same, and empty unless it is an object. */
  table(name: string, ...keys: string[]): JsonObject {
    return asObject(this.value(name, ...keys));
  }
}

/** The path of a folder's file from the root. */
export function pathIn({ relativePath }: Folder, name: string): string {
  return relativePath ? `${relativePath}/${name}` : name;
}

function parse(name: string, text: string): unknown {
  if (name.endsWith(".toml") || name === "Pipfile") return parseToml(text);
  const { root } = readDocument(text);
  return root && getNodeValue(root);
}
