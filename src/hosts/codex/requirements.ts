// Adds our lines to an administrator's requirements.toml, and takes them out. The rest keeps its
// text, and each result is parsed to prove that it also keeps its meaning.
import { asArray, asObject, isObject, type JsonObject } from "../../platform/json.ts";
import { parseToml } from "../../platform/toml.ts";
import type { ManagedEditor } from "../setup/managed.ts";
import { isOurHandler, ourRegistrations } from "../setup/registration.ts";

const MARK = "# added by Clawback";
const OUR_HOOK = new RegExp(
  String.raw`(\r?\n)?^\[\[hooks\.\w+\]\] ${MARK}\r?\nhooks = .*(\r?\n)?`,
  "gm",
);
const OUR_SWITCH = new RegExp(String.raw`^(\w+\.)?hooks = true ${MARK}(\r?\n)?`, "gm");
const OUR_TABLE = new RegExp(String.raw`(\r?\n)?^\[features\] ${MARK}\r?\n`, "m");

/** Codex knows the table by two names, and refuses a file with both. */
export const featureTableOf = (settings: JsonObject): string =>
  "feature_requirements" in settings ? "feature_requirements" : "features";

/** The same text for the same value, in whatever order its keys stand. */
const canonical = (value: unknown): string =>
  JSON.stringify(
    value,
    (_, part) =>
      isObject(part)
        ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => a < b ? -1 : 1))
        : part,
  );

const oursIn = (text: string): string =>
  ourRegistrations(parseToml(text)!).map(({ event, handler }) => canonical([event, handler])).sort()
    .join();

/** All that the file says but for our hooks and their switch. */
function theirsIn(text: string): string | undefined {
  const settings = parseToml(text);
  if (!settings) return undefined;
  const table = featureTableOf(settings);
  const { hooks: _, ...features } = asObject(settings[table]);
  const hooks = Object.entries(asObject(settings.hooks)).flatMap(([name, value]) => {
    const rest = Array.isArray(value) ? value.filter((group) => !isOurGroup(group)) : [value];
    return rest.length > 0 ? [[name, rest]] : [];
  });
  return canonical({ ...settings, [table]: features, hooks: Object.fromEntries(hooks) });
}

function isOurGroup(group: unknown): boolean {
  const { hooks, ...rest } = asObject(group);
  return Object.keys(rest).length === 0 && asArray(hooks).every((each) => isOurHandler(each));
}

export const editRequirements: ManagedEditor = (original, wanted) => {
  const text = original ?? "";
  const theirs = theirsIn(text);
  if (!theirs) throw new Error("it is not valid TOML");
  const isSound = (edited: string) => theirsIn(edited) === theirs;

  const withoutHooks = text.replace(OUR_HOOK, "").replace(OUR_SWITCH, "");
  const bare = [withoutHooks.replace(OUR_TABLE, ""), withoutHooks].find(isSound);
  if (bare === undefined) throw new Error(`move your own lines out of the tables "${MARK}"`);
  if (wanted.size === 0) return bare === text ? original : bare || undefined;

  const eol = /\r\n|\n/.exec(text)?.[0] ?? "\n";
  const switched = withSwitch(bare, eol, isSound);
  const byHand = ourRegistrations(parseToml(bare)!).map(({ event }) => event);
  const tables = [...wanted].filter(([event]) => !byHand.includes(event)).map(
    ([event, handler]) => {
      const members = Object.entries(handler).map(([key, value]) =>
        `${key} = ${JSON.stringify(value)}`
      );
      return ["", `[[hooks.${event}]] ${MARK}`, `hooks = [{ ${members.join(", ")} }]`, ""].join(
        eol,
      );
    },
  );
  const edited = switched + tables.join("");
  if (!isSound(edited)) {
    throw new Error("write its hooks as [[hooks.EVENT]] tables, so that more can follow");
  }
  const isDone = oursIn(edited) === oursIn(text) && withSwitch(text, eol, isSound) === text;
  return isDone ? original : edited;
};

/** Without `hooks = true` here, a user's `hooks = false` would stop managed hooks too. */
function withSwitch(text: string, eol: string, isSound: (edited: string) => boolean): string {
  const settings = parseToml(text)!;
  const table = featureTableOf(settings);
  const features = asObject(settings[table]);
  const off = ["hooks", "codex_hooks"].find((key) => features[key] === false);
  if (off) throw new Error(`"${off} = false" under [${table}] switches every hook off`);
  if (features.hooks === true) return text;
  const line = `hooks = true ${MARK}${eol}`;
  const header = new RegExp(String.raw`^[ \t]*\[[ \t]*["']?${table}["']?[ \t]*\].*\r?\n`, "m");
  const edited = [
    text.replace(header, `$&${line}`),
    `${text}${text && eol}[features] ${MARK}${eol}${line}`,
    `${table}.${line}${text}`,
  ].find((each) => isSound(each) && asObject(parseToml(each)![table]).hooks === true);
  if (edited === undefined) throw new Error(`add "hooks = true" to its "${table}"`);
  return edited;
}
