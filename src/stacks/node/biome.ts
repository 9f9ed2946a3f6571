import { finding, linesMatching } from "../diagnostics.ts";
import type { Checker, Choice, Formatter, Tool } from "../tool.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";

const biome = {
  name: "biome",
  extensions: [...SCRIPTS, ...COMPONENTS, ".json", ".jsonc", ".css", ".graphql", ".gql"],
  configs: ["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"],
  packages: ["@biomejs/biome"],
};

const BOTH_PARTS = ["biome check", "biome ci", "biome-check", "biome-ci"];
const EVERY_FINDING = ["--max-diagnostics=none", "--no-errors-on-unmatched"];
const VALUED = "--config-path --reporter --since";
const WRITES_NOTHING = /^(?!.* --(write|fix|apply))/s;
const LINTING = {
  passed: "--only= --skip= --assist-enabled= --enforce-assist= --organize-imports-enabled=",
  valued: VALUED,
  takesPaths: true,
  strict: / --error-on-warnings /,
  unless: / --linter-enabled[ =]false /,
};

const isOff = (part: string) => ({ folder, config }: Choice<Tool>): boolean =>
  config !== undefined && folder.value(config, part, "enabled") === false;

const ANNOTATION =
  /^::(?<severity>error|warning) title=(?<code>[^,]*),file=(?<file>.*?),line=(?<line>\d+),endLine=\d+,col=(?<column>\d+),endColumn=\d+::(?<message>.*)$/;

const unescape = (text: string): string => text.replace(/%(25|0D|0A|3A|2C)/g, decodeURIComponent);

export const biomeLint: Checker = {
  ...biome,
  role: "lint",
  perFile: true,
  skips: isOff("linter"),
  calls: [
    { ...LINTING, commands: BOTH_PARTS, verifies: WRITES_NOTHING },
    { ...LINTING, commands: ["biome lint", "biome-lint"] },
  ],
  check({ run, targets, flags, choice }) {
    // The order of imports is neither the linter's business nor the formatter's.
    const command = choice.use?.verifies ? ["check", "--formatter-enabled=false"] : ["lint"];
    // The JSON reporter changes shape between releases; this one does not.
    return run([...command, "--reporter=github", ...EVERY_FINDING, ...flags, ...targets]);
  },
  read: ({ stdout }) =>
    linesMatching(ANNOTATION, stdout).map((each) =>
      finding({ ...each, file: unescape(each.file), message: unescape(each.message) })
    ),
};

export const biomeFormat: Formatter = {
  ...biome,
  skips: isOff("formatter"),
  isSetUp: ({ folder, config = "" }) => folder.value(config, "formatter") !== undefined,
  calls: [{
    commands: [...BOTH_PARTS, "biome format", "biome-format"],
    valued: VALUED,
    takesPaths: true,
    verifies: WRITES_NOTHING,
    unless:
      / --(formatter-enabled[ =]false|config-path|\w+-formatter-|(jsx-)?quote-|indent-|line-|semicolons|trailing-|arrow-|bracket-|attribute-|expand|use-editorconfig)/,
  }],
  listing: ["format", ...EVERY_FINDING],
  // On standard input it would not look for the config of the file's own folder.
  command: (path) => ({ args: ["format", "--write", "--no-errors-on-unmatched", path] }),
  syntaxError: /parsing errors| parse ━/,
};
