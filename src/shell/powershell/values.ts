// A PowerShell word to the strings that it stands for.
import { expandHome } from "../../platform/paths.ts";
import { DOWNLOADED, UNKNOWN } from "../run.ts";
import type { Start } from "../state.ts";
import { callMethod, type Runspace, type Values } from "./cmdlets.ts";
import type { Argument } from "./parameters.ts";
import { bareText, type Word } from "./syntax.ts";

const MAX_VALUES = 1_000;
/** Properties that give the same path or text again. */
const SAME_VALUE = /^\.(fullname|path|content|pspath|source)$/i;
const WINDOWS_FOLDERS: Readonly<Record<string, string>> = {
  systemroot: "C:/Windows",
  windir: "C:/Windows",
  systemdrive: "C:",
  programfiles: "C:/Program Files",
  "programfiles(x86)": "C:/Program Files (x86)",
  programdata: "C:/ProgramData",
  appdata: "~/AppData/Roaming",
  localappdata: "~/AppData/Local",
};

export function environmentValue(name: string, start: Start): string {
  const key = name.toLowerCase();
  if (key === "home" || key === "userprofile") return start.home;
  const usual = Object.hasOwn(WINDOWS_FOLDERS, key) ? WINDOWS_FOLDERS[key] : UNKNOWN;
  return start.env?.(name.toUpperCase()) ?? expandHome(usual, start.home);
}

function variableValue(spelled: string, shell: Runspace): Values {
  const name = spelled.replace(/^(script|global|local):/, "").replace(/^psitem$/, "_");
  const own = shell.variables.get(name);
  if (own) return own;
  if (name.startsWith("env:")) return [environmentValue(name.slice(4), shell.tracer.start)];
  if (name === "home") return [shell.tracer.start.home];
  if (name === "profile") return ["~/Documents/PowerShell/profile.ps1"];
  if (name === "null") return [];
  return [name === "pwd" ? shell.cwd : name === "true" || name === "false" ? name : UNKNOWN];
}

export function valuesOf(word: Word, shell: Runspace): Values {
  let values: Values = [""];
  let receiver: Values = [];
  for (const [i, part] of word.entries()) {
    const before = word[i - 1];
    let next: Values;
    if (part.kind === "text") {
      const isMember = !part.quoted && part.text[0] === "." && before && before.kind !== "text";
      if (isMember && SAME_VALUE.test(part.text)) continue;
      if (isMember && word[i + 1]?.kind !== "group") values = [UNKNOWN];
      else if (isMember) receiver = values;
      next = [part.text];
    } else if (part.kind === "variable") next = variableValue(part.name, shell);
    else if (part.kind === "table") next = [UNKNOWN];
    else next = shell.follow(part.body, part.kind);

    const isCall = part.kind === "group" && before?.kind === "text" && !before.quoted &&
      /(\.|::)\w+$/.test(before.text.slice(-100));
    if (isCall) {
      values = values[0]?.startsWith(DOWNLOADED)
        ? [DOWNLOADED]
        : callMethod(before.text, next, receiver, shell);
    } else if (i === 0) values = next;
    else {
      const tail = next.join(" ");
      values = (values.length > 0 ? values : [""]).map((value) => value + tail);
      shell.tracer.budget.text(tail);
      shell.tracer.budget.step(0, values.length >> 4);
    }
  }
  return values.slice(0, MAX_VALUES);
}

/** Joins `a, b` into one argument, and tells parameters from values. */
export function argumentsOf(words: readonly Word[], shell: Runspace): Argument[] {
  const args: { values: string[]; parameter?: string }[] = [];
  let continues = false;
  for (const word of words) {
    const [first] = word;
    if (bareText(word) === ",") continues = true;
    else {
      const values = [...valuesOf(word, shell)];
      const [prefix, name] = first?.kind === "text" && !first.quoted &&
          /^[-–]([a-z]\w*)(?::|$)/i.exec(first.text) || [];
      const attached = prefix?.endsWith(":") ? [values[0].slice(prefix.length)] : [];
      if (name) args.push({ parameter: name.toLowerCase(), values: attached });
      else if (continues && args.length > 0) args[args.length - 1].values.push(...values);
      else args.push({ values });
      continues = false;
    }
  }
  return args;
}
