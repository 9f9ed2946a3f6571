import { HOSTS } from "../hosts/mod.ts";
import { exists, isFile } from "../platform/files.ts";
import { displayPath, expandHome, isWithin, join, resolve } from "../platform/paths.ts";
import { CREDENTIAL_STORES } from "../secrets/credential_stores.ts";
import { checkTime } from "../platform/time_limit.ts";
import type { Denial } from "./denial.ts";
import type { Scope } from "./scope.ts";
import { canonical, placesOf, shownPath, spellingsOf } from "./spelling.ts";
import { isEnvFile } from "./write_rules.ts";

export interface Read {
  /** Absolute. */
  readonly path: string;
  /** Whether what lies below `path` is read too, and if so for contents or for names. */
  readonly search?: "contents" | "names";
  /** A glob that narrows the search. */
  readonly pattern?: string;
  /** The text would reach the model, and not only a program. */
  readonly isShown?: boolean;
}

const CREDENTIAL_TYPE = /^(pem|key|json|ya?ml|toml|xml|gpg|db|conf|cnf|ppk|p12)/i;

/** A search for files of some types, as `*.{ts,tsx}`, finds no credentials unless they can hold them. */
function findsOnlySource(pattern: string): boolean {
  const types = /\.(\w+|\{[\w,]+\})$/.exec(pattern)?.[1].match(/\w+/g);
  return !!types && !types.some((type) => CREDENTIAL_TYPE.test(type));
}

/** Following their links takes milliseconds, and one command may read thousands of files. */
const resolved = new WeakMap<Scope, [store: string, spellings: string[]][]>();

function storesOf(scope: Scope): [store: string, spellings: string[]][] {
  const { machine } = scope;
  const stores = resolved.get(scope) ?? [
    ...CREDENTIAL_STORES.map((store) => join(machine.home, store)),
    ...HOSTS.map((host) => join(host.configFolder(machine), host.credentialsFile)),
  ].map((store) => [store, spellingsOf(store)]);
  resolved.set(scope, stores);
  return stores;
}

/** Why the read may not happen, if it may not. Always allowed while the read guard is off. */
export function judgeRead(read: Read, scope: Scope): Denial | undefined {
  const { machine, config } = scope;
  if (config.hooks["read-guard"] === "off") return undefined;
  checkTime();
  const { search, pattern = "" } = read;
  // The start of a glob is part of the path: `.ssh/*` from home, or `~/.aws/**` from anywhere.
  const fixedPart = pattern.slice(0, pattern.lastIndexOf("/", pattern.search(/[*?[{]|$/)) + 1);
  const path = resolve(read.path, expandHome(search ? fixedPart || "." : ".", machine.home));
  const places = placesOf({ path }, true).map(canonical);
  const isPublic = (search && pattern ? [pattern] : places).every((name) => name.endsWith(".pub"));
  if (isPublic) return undefined;

  if (read.isShown && places.some(isEnvFile) && isFile(path)) {
    return {
      rule: "credentials",
      harm: `This would show ${shownPath(path, scope)}, which holds secrets.`,
      instead: "Read its template for the names, and let the program read the values.",
    };
  }
  const reaches = (store: string, own: string) => (place: string) => {
    if (isWithin(own, place)) return true;
    if (!search || !isWithin(place, own)) return false;
    const namesStore = pattern.toLowerCase().includes(own.slice(own.lastIndexOf("/") + 1));
    const readsIt = search === "contents" && !findsOnlySource(pattern) && exists(store);
    return readsIt || (namesStore && /\/\.[^/]+$/.test(own));
  };
  const store = storesOf(scope)
    .find(([store, spellings]) => spellings.some((own) => places.some(reaches(store, own))))?.[0];
  return store === undefined ? undefined : {
    rule: "credentials",
    harm: `This would read ${
      displayPath(store, machine.home)
    }, which holds the user's credentials.`,
    instead: "Let the tool that needs them read them, or search a narrower folder.",
  };
}
