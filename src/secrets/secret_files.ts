// The one definition of a secret file. Such a file is never copied, stored or quoted.
import { HOSTS } from "../hosts/mod.ts";
import { exists, readText, realPath } from "../platform/files.ts";
import { basename, dirname } from "../platform/paths.ts";
import { nameParts } from "../platform/text.ts";
import { CREDENTIAL_STORES } from "./credential_stores.ts";

/** Secret in any folder. One whose name is too common for that, as `config.json` is, is among the stores. */
const HOST_LOGINS = HOSTS.filter(({ name, credentialsFile }) =>
  !CREDENTIAL_STORES.includes(`.${name}/${credentialsFile}`)
)
  .map(({ credentialsFile }) => credentialsFile);

/** Below any folder: a repository of dotfiles may be the home, or mirror it elsewhere. */
const STORES = CREDENTIAL_STORES.map((store) => `/${store.toLowerCase()}/`);
/** What a backup, or the variant for one environment, adds to a name. */
const SUFFIXES =
  /(\.(bak|backup|old|orig|save|copy|tmp|swp|\d+|local|dev|development|test|staging|prod|production)|~){1,4}$/;
const KEYS_AND_LOGINS =
  /^\.env(rc)?($|[._-])|\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|gpg|ovpn|kubeconfig)$|\.tf(vars|state)\b|^id_(rsa|dsa|ecdsa|ed25519)[\w-]*$|^kubeconfig$|^\.(dev\.vars|htpasswd|boto|dockercfg|authinfo|claude\.json|\w+_history)$/;
const NO_VALUES = /[._-](example|sample|template)($|\.)|\.(pub|d\.[cm]?ts)$/;
const DATA =
  /^\.?[^.]*$|\.(json[c5]?|ya?ml|toml|ini|cfg|conf|config|properties|xml|plist|txt|[ct]sv|enc|pickle|secrets?|token|credentials)$/;
/** Over the parts of a name, joined by spaces. */
const TELLING =
  /\b(secrets?|credentials?|creds|passwords|passwd|(api|access|private) ?keys?|service ?account|adminsdk)\b|\b(token|password|key)( \w+)?$|^(tokens|keys)( \w+)?$/;
const LOCAL_SETTINGS = /\b(local settings|settings local|config local|wp config)\b/;
const TRANSLATIONS = /\/(locales?|i18n|lang|translations|messages)\/([^/]+\/)?[^/]+$/;
const FOLDER_OF_SECRETS = /^\.?(secrets?|credentials)$/;
/** A package may well be named `secrets`. */
const MANIFEST = /^(package|[tj]sconfig|deno|composer|cargo|pyproject|requirements|setup)\b/;

/**
 * Keys, logins and data with a telling name always are. Code with such a name, as `secrets.py` or
 * `token.go`, is ordinary source unless git ignores it. `path` is absolute.
 */
export function isSecretFile(path: string, isIgnored: boolean): boolean {
  const lower = path.toLowerCase();
  const plain = lower.replace(SUFFIXES, "");
  if (STORES.some((store) => `${plain}/`.includes(store))) return true;
  const name = basename(plain);
  if (NO_VALUES.test(name)) return false;
  if (KEYS_AND_LOGINS.test(name)) return true;

  const isData = DATA.test(name) && !TRANSLATIONS.test(lower);
  if (!isData && !isIgnored) return false;
  const words = nameParts(basename(path.slice(0, plain.length))).join(" ");
  const folder = dirname(path);
  return TELLING.test(words) || (isIgnored && LOCAL_SETTINGS.test(words)) ||
    HOST_LOGINS.includes(name) ||
    (FOLDER_OF_SECRETS.test(basename(folder)) && !MANIFEST.test(name) && !exists(`${folder}/.git`));
}

/** Also follows links, and finds out what is ignored. Git is asked only where that decides. */
export async function isSecretOnDisk(name: string): Promise<boolean> {
  if (isSecretFile(name, false)) return true;
  const path = realPath(name);
  if (!isSecretFile(path, true)) return false;
  if (isSecretFile(path, false)) return true;
  const { git } = await import("../platform/git.ts");
  const answer = await git(dirname(path), ["check-ignore", "--quiet", "--", `./${basename(path)}`]);
  if (answer.kind === "exited" && answer.code <= 1) return answer.code === 0;
  // Outside a repository only the text can tell.
  return (await import("./redact.ts")).holdsSecret(readText(path) ?? "");
}
