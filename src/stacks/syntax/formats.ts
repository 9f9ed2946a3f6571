// Which files must parse, and as what. Data files are left out: `.json` often holds JSON lines.
import { parse as parseToml, TomlError } from "smol-toml";
import { parseJson } from "../../platform/json.ts";
import { type JsonMistake as Mistake, readDocument } from "../../platform/jsonc.ts";
import { basename } from "../../platform/paths.ts";
import type { Folder } from "../folder.ts";

interface Format {
  readonly name: string;
  /** The first mistake, if there is one. */
  parse(text: string, folder: Folder): Mistake | undefined | Promise<Mistake | undefined>;
}

const json = (isStrict: boolean): Format => ({
  name: "JSON",
  parse(text) {
    // A tool's folder may hold a log, with one value on each line.
    if (!isStrict && text.trim().split("\n").every(parseJson)) return undefined;
    const { root, mistakes } = readDocument(text, isStrict);
    return mistakes[0] ?? (isStrict && !root ? { line: 1, message: "it is empty" } : undefined);
  },
});

const toml: Format = {
  name: "TOML",
  parse(text) {
    try {
      parseToml(text, { integersAsBigInt: "asNeeded" });
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      return { line: error.line, message: error.message.split("\n", 1)[0].replace(/^.*?: /, "") };
    }
  },
};

const yaml: Format = {
  name: "YAML",
  parse: async (text) => (await import("./yaml.ts")).mistakeInYaml(text),
};

const javascript: Format = {
  name: "JavaScript",
  parse: async (text, folder) => (await import("./javascript.ts")).mistakeInScript(text, folder),
};

export const PLAIN_SCRIPT = /\.([cm]?js|jsx)$/;
const STRICT_JSON = /^(package|composer)\.json$/;
/** JSON5 under a plainer name. */
const LOOSE_JSON = /^(babel\.config|\.babelrc|\.?renovate(rc)?)\.json$/;
const CONFIG_NAME =
  /^\.|config|settings|^(package|composer|deno|jsr|biome|turbo|nx|lerna|angular|vercel|firebase|manifest|app|nest-cli|components|pint|wrangler|netlify|fly|pyproject|Cargo|rust-toolchain|rustfmt|clippy|ruff|ty|pyrefly|uv|pixi|mise|(docker-)?compose|action|pnpm-workspace|pubspec|mkdocs|lefthook|Taskfile|Chart|kustomization|codecov|serverless|azure-pipelines|bitbucket-pipelines|libs\.versions)\./;
const CONFIG_FOLDER = /(^|\/)(\.[\w-]+|config)\//;
const IN_TESTS = /(^|\/)_*(tests?|specs?|e2e)_*\//;
const BROKEN_ON_PURPOSE = /invalid|broken|malformed|corrupt|unparse?able|syntax.?err|\bbad\b/i;

/** `file` starts at the root. */
export function formatOf(file: string): Format | undefined {
  const name = basename(file);
  if (PLAIN_SCRIPT.test(name)) {
    return BROKEN_ON_PURPOSE.test(file) && IN_TESTS.test(file) && !/\.(test|spec)\./.test(name)
      ? undefined
      : javascript;
  }
  const isConfig = CONFIG_NAME.test(name) || CONFIG_FOLDER.test(file);
  // A test folder's own configs lie at its top. Those further down are the tests' input.
  const isInput = IN_TESTS.test(file.replace(/[^/]+\/[^/]+$/, "")) ||
    (IN_TESTS.test(file) && BROKEN_ON_PURPOSE.test(file));
  if (name === "Pipfile" || isConfig && name.endsWith(".toml")) return isInput ? undefined : toml;
  if (!isConfig || isInput || LOOSE_JSON.test(name)) return undefined;
  if (/\.jsonc?$/.test(name)) return json(STRICT_JSON.test(name));
  return /\.ya?ml$/.test(name) ? yaml : undefined;
}
