// Every quantifier that a pattern can re-enter is bounded, so redaction takes linear time.
import { isSecretName, SIGN_OF_SECRET } from "./secret_names.ts";

const { raw } = String;

const MASK = "[redacted]";
/** A reference to a variable gives nothing away, unless it comes with a default. */
const REFERENCE = raw`\\?"?\$(?!\{\w{1,80}:?[-=][^}])[\w{(]`;
/** A quoted string or a bare word, and the pieces that the shell would join to it. */
const VALUE = raw`(?!${REFERENCE}|\[redacted\])(?:\\"[^"]{0,999}"|"(?:[^"\\]|\\.){0,999}"|` +
  raw`\$'(?:[^'\\]|\\.){0,999}'|'[^']{0,999}'|\\?["']?(?:\\[ ;&|<>]|[^\s"';&|<>])+)` +
  raw`(?:"[^"\s]{1,999}"\w*|'[^'\s]{1,999}'\w*){0,9}`;
/** Stands in a pattern for those names in the text at hand that are a secret's. */
const SECRET_NAME = "<secret name>";
const MAX_NAMES = 100;
/** A command that keeps what it is given as a secret, or logs in with it. */
const STORES_ITS_INPUT =
  raw`(?:password-stdin|with-token|passphrase-fd|chpasswd|\b(?:ht|smb)?passwd\b|` +
  raw`sudo -\w{0,4}S|\b(?:secrets?|env|variables?|vars?|keyring|credentials?(?:-\w{1,20})?)[ :]` +
  raw`(?:set|put|add|create|update|import|bulk|store|approve|versions add)\b|secret-tool store|` +
  raw`pass insert|vault (?:kv )?(?:put|write|encrypt)|put-parameter|(?:create|put|update)-secret|` +
  raw` login\b|kubeseal|cryptsetup|systemd-creds|ssh-add|op item (?:create|edit)|` +
  raw`\b(?:set|put|add|create|store) (?:-\S{1,30} ){0,3}${SECRET_NAME})`;
const STORING = "pass with-token sudo secret env var keyring cred vault put-parameter login " +
  "kubeseal cryptsetup ssh-add item token key";
/** The start of a command that is given a text, unless it only looks through it. */
const CONSUMER = raw`(?! {0,3}(?:grep|rg|wc|sed|awk)\b)(?:(?!&&|\|\||;|\|).){0,200}?`;
/** All the words of an `echo`, or one quoted text. */
const WORDS = raw`(?:"(?:[^"\\]|\\.){0,2000}"|'[^']{0,2000}'|[^"'\n;&|<>]){1,500}?`;
const PIPED_TO_A_STORE = raw`(?= ?\|(?!\|)(?:[^|;&\n]{1,80}\|){0,2}${CONSUMER}${STORES_ITS_INPUT})`;
/** Further on in the same command. */
const LATER = raw`(?:(?!&&| \| |; ).){0,200}?\s`;

/**
 * Compiling all patterns would take longer than the rest of a hook. So each comes with words of
 * which its matches hold one, in lower case, and is compiled only for a text that does too.
 */
type Pattern = readonly [signs: string, source: string, alsoNeeded?: string];
/** In place of signs: the text has a secret's name. */
const NAMED = "";

/** Programs that take a secret under no telling name, and what stands before it. */
const CLIENTS: readonly (readonly [programs: string, lead: string])[] = [
  ["mysql mariadb", "-p"],
  ["sshpass login mongo sqlcmd 7z zip twine mosquitto", "-p ?"],
  ["ssh-keygen", "-[pn] "],
  ["redis-cli valkey-cli", "(?:-a|auth) "],
  ["openssl nuget", "-k "],
  ["ldap add-generic-password add-internet-password", "-w "],
  [
    "secret",
    raw`(?:set|generic)${LATER}(?:-b ?|--(?:body|value)[ =]|--from-literal[ =][^\s=]{1,80}=)`,
  ],
  ["put-parameter", "--value[ =]"],
  ["pulumi", raw`--secret (?:-\S{1,30} )?[^\s=]{1,80} `],
  ["vault cargo", "login (?!-)"],
  ["vault", raw`(?:put|write) \S{1,200} \w{1,80}=`],
  ["curl", raw`-b (?=\S{1,80}=)`],
  ["smbclient", raw`-U ?[^\s%]{1,80}%`],
  ["sqlplus", raw`\w{1,80}/`],
  ["htpasswd", raw`-\w{0,4}b\w{0,4} \S{1,200} \S{1,80} `],
  ["user-secrets rabbitmqctl", raw`(?:set|add_user|change_password) \S{1,80} `],
];

/** Each keeps its first group and masks the rest. */
const AFTER_A_LABEL: readonly Pattern[] = [
  [
    STORING,
    raw`(\b(?:echo|printf|write-output) (?:-[ne]{1,2} |["']?%s(?:\\n)?["']? )?)` +
    raw`(?!(?:-[ne]{1,2} |["']?%s(?:\\n)?["']? )?${REFERENCE})${WORDS}${PIPED_TO_A_STORE}`,
    "|",
  ],
  [STORING, raw`((?:^|[;\n]) ?)(?=["'])${VALUE}${PIPED_TO_A_STORE}`, "|"],
  [STORING, raw`(${STORES_ITS_INPUT}[^\n;&|<]{0,200}<<< ?)${VALUE}`, "<<<"],
  [
    STORING,
    raw`(${STORES_ITS_INPUT}[^\n;&|<]{0,200}<<-? ?["']?(\w{1,60})[^\n]{0,200}\n)[^]*?(?=\n\t*\2\b|$)`,
    "<<",
  ],
  ["-----begin", raw`(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----)(?:[^-]|-(?!----END))*`],
  ["://", raw`(://[^\s/:@]{0,200}:)(?!\$)[^\s"']{1,500}(?=@[\w[.-])(?<!:\d{1,5}/\S{0,500})`],
  ["://", raw`(://)[\w.~%-]{16,500}(?=[@:][^\s/]{0,40}@|@)`],
  [
    "authorization cookie",
    raw`(\b(?:authorization|cookie)\\?["']? {0,3}[:=] {0,3}\\?["']?(?:bearer |basic |token )?)` +
    raw`(?! {0,3}(?:bearer |basic |token )?\$)[^"'\n]+`,
  ],
  [
    "environmentvariable setenv auth=(",
    raw`((?:(?:variable|setenv)\(["']${SECRET_NAME}|\bauth=\(["'][^"']{0,80})["'], ?)${VALUE}`,
  ],
  ["bearer", raw`(\bbearer )(?!\[)[\w.~+/=-]{8,}`],
  [NAMED, raw`(${SECRET_NAME}\\?["']?\]? {0,3}(?:=(?![=(])|: {1,3}|:(?=\\?["'])) {0,3})${VALUE}`],
  ["key: token: secret:", raw`(\bx-[\w-]{0,30}(?:key|token|secret):)${VALUE}`],
  [
    NAMED,
    raw`((?:^|\s)--?(?!no-)${SECRET_NAME} {1,9})(?!-)${VALUE}`,
  ],
  [
    NAMED,
    raw`(\b(?:set|setx|setenv|put|env add|(?:git|ngrok) config) {1,9}(?:--?\w{1,9} )?\S{0,80}?${SECRET_NAME}` +
    raw` {1,9})(?!-|(?:production|preview|development)\b)${VALUE}`,
  ],
  [
    "http -u -a curl",
    raw`(\s(?:-[sfLkvi]{0,5}u|--(?:proxy-)?user|-a|--auth)[ =]?["']?(?!\d{1,6}:)[^\s:"']{0,100}:)` +
    raw`(?![$/~\\])[^\s"']+`,
  ],
  ["curl", raw`(\s(?:-[sfLkvi]{0,5}u|--user) ["']?)[\w-]{1,200}(?=:(?:["'\s]|$))`],
  ...CLIENTS.map(([programs, lead]): Pattern => [
    programs,
    raw`(\b(?!(?<=/)login)(?:${programs.replaceAll(" ", "|")})${LATER}${lead})${VALUE}`,
  ]),
  [
    "password identified securestring",
    raw`(\b(?:password|identified by|ConvertTo-SecureString(?: -String)?) )(?=\\?["'])${VALUE}`,
  ],
  ["pass:", raw`(\bpass:)${VALUE}`],
  [
    "secret",
    raw`(\s(?=[\w.-]{1,80}=)(?<=\bsecrets?[ :]set${LATER})\w[\w.-]{0,80}=)${VALUE}`,
  ],
  ["secret", raw`(\bsecrets?[ :]set \w{1,80} )(?![-<>]|\d>|\w{1,80}=)${VALUE}`],
  ["slack discord", raw`(hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)[\w/-]+`],
  ["telegram", raw`(telegram\.org/bot\d{1,20}:)[\w-]+`],
];

/** Tokens that their shape gives away, wherever they stand. Letter case counts. */
const SHAPES: readonly Pattern[] = [
  [
    "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ npm_ hf_ dop_v1_ shpat_ whsec_ k_live_ k_test_",
    raw`(?:gh[pousr]|github_pat|npm|hf|dop_v1|shpat|whsec|[sr]k_(?:live|test))_\w{16,}`,
  ],
  [
    "sk- glpat- xox xapp- pypi-",
    raw`(?:sk|glpat|xox[a-z]|xapp|pypi)-(?=[\w-]{0,60}[\dA-Z])[\w-]{16,}`,
  ],
  ["akia asia", raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`],
  ["aiza ya29. hvs. sg.", raw`AIza[\w-]{30,}|(?:ya29|hvs|SG)\.[\w.-]{20,}`],
  ["eyj", raw`eyJ[\w-]{8,999}\.[\w-]{8,4000}\.[\w-]*`],
];

/** Replaces tokens, keys and passwords. Every text that may hold a command passes here before disk. */
export function redact(text: string): string {
  const lower = text.toLowerCase();
  const names = secretNamesIn(text);
  const mayMatch = ([signs, , alsoNeeded = ""]: Pattern) =>
    lower.includes(alsoNeeded) &&
    (signs === NAMED ? names !== undefined : signs.split(" ").some((sign) => lower.includes(sign)));
  return [
    ...AFTER_A_LABEL.filter(mayMatch)
      .map(([, source]) => new RegExp(source.replaceAll(SECRET_NAME, names ?? "(?!)"), "gi")),
    ...SHAPES.filter(mayMatch).map(([, source]) => new RegExp(raw`()(?<![\w-])(?:${source})`, "g")),
  ].reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), text);
}

/** A pattern for them. With too many to list, every name counts. */
function secretNamesIn(text: string): string | undefined {
  if (!SIGN_OF_SECRET.test(text)) return undefined;
  const names = [...new Set(text.match(/[A-Za-z_][\w.-]*/g))].map((name) => name.slice(-80))
    .filter((name) => SIGN_OF_SECRET.test(name) && isSecretName(name));
  if (names.length === 0) return undefined;
  if (names.length > MAX_NAMES) return raw`[\w.-]{1,80}`;
  const listed = names.map((name) =>
    (name.length < 80 ? "(?<![a-z_])" : "") + name.replaceAll(".", "\\.")
  );
  return raw`(?:${listed.join("|")})(?![\w.-])`;
}

/** A text too long to look through quickly is taken to hold one. */
export function holdsSecret(text: string): boolean {
  return text.length > 100_000 || redact(text) !== text;
}

/** The tokens that their shape gives away. */
export function tokensIn(text: string): string[] {
  return SHAPES.flatMap(([, source]) =>
    text.match(new RegExp(raw`(?<![\w-])(?:${source})`, "g")) ?? []
  );
}
