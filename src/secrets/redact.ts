// Every quantifier that a pattern can re-enter is bounded, so redaction takes linear time.

const { raw } = String;

const MASK = "[redacted]";
/** A reference to a variable gives nothing away, unless it comes with a default. */
const REFERENCE = raw`\\?"?\$(?!\{\w{1,80}:?[-=][^}])[\w{(]`;
/** A quoted string or a bare word, and the pieces that the shell would join to it. */
const VALUE = raw`(?!${REFERENCE}|\[redacted\])(?:\\"[^"]{0,999}"|"(?:[^"\\]|\\.){0,999}"|` +
  raw`\$'(?:[^'\\]|\\.){0,999}'|'[^']{0,999}'|\\?["']?(?:\\[ ;&|<>]|[^\s"';&|<>])+)` +
  raw`(?:"[^"\s]{1,999}"\w*|'[^'\s]{1,999}'\w*){0,9}`;
const SECRET_NAME = raw`(?:secret|(?<!max[_-])token|pass(?:word|wd|phrase)?|pwd|credential|` +
  raw`(?:api|access|private|auth|signing|license|master|account|app|[_.-])key|\bkey|` +
  raw`(?<![a-z])(?:auth|sig|pat|pw|dsn|salt|jwt|cred|otp)|_sk|signature|session_?id|cookie|` +
  raw`webhook|mnemonic)s?(?:[_.-][\w.-]{0,30}|\d{1,3})?`;
/** What `SECRET_NAME` cannot match without. */
const NAMED = "secret token pass pw cred key auth sig pat dsn salt jwt otp _sk session cookie " +
  "webhook mnemonic";
/** Further on in the same command. */
const LATER = raw`(?:(?!&&| \| |; ).){0,200}?\s`;

/**
 * Compiling all patterns would take longer than the rest of a hook. So each comes with words of
 * which its matches hold one, in lower case, and is compiled only for a text that does too.
 */
type Pattern = readonly [signs: string, source: string];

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
  ["vault cargo", "login (?!-)"],
  ["vault", raw`(?:put|write) \S{1,200} \w{1,80}=`],
  ["curl", raw`-b (?=\S{1,80}=)`],
  ["with-token password-stdin", "<<< ?"],
  ["smbclient", raw`-U ?[^\s%]{1,80}%`],
  ["sqlplus", raw`\w{1,80}/`],
  ["htpasswd", raw`-\w{0,4}b\w{0,4} \S{1,200} \S{1,80} `],
  ["user-secrets rabbitmqctl", raw`(?:set|add_user|change_password) \S{1,80} `],
];

/** Each keeps its first group and masks the rest. */
const AFTER_A_LABEL: readonly Pattern[] = [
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
    raw`((?:(?:variable|setenv)\(["']\w{0,80}?${SECRET_NAME}|\bauth=\(["'][^"']{0,80})["'], ?)${VALUE}`,
  ],
  ["bearer", raw`(\bbearer )(?!\[)[\w.~+/=-]{8,}`],
  [NAMED, raw`(${SECRET_NAME}\\?["']?\]? {0,3}(?:=(?![=(])|: {1,3}|:(?=\\?["'])) {0,3})${VALUE}`],
  ["key: token: secret:", raw`(\bx-[\w-]{0,30}(?:key|token|secret):)${VALUE}`],
  [
    NAMED,
    raw`((?:^|\s)-(?!-no-)[\w-]{0,30}?${SECRET_NAME}(?<!stdin|file|path) {1,9})(?!-)${VALUE}`,
  ],
  [
    NAMED,
    raw`(\b(?:set|setx|setenv|put|(?:git|ngrok) config) {1,9}(?:--?\w{1,9} )?\S{0,80}?${SECRET_NAME}` +
    raw`(?<!helper) {1,9})(?!-)${VALUE}`,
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
    "passw with-token sudo secret",
    raw`(\b(?:echo|printf) (?:-n |["']?%s["']? )?)${VALUE}` +
    raw`(?= ?\|.{0,200}?(?:password-stdin|with-token|chpasswd|sudo -S|secrets? (?:set|put)))`,
  ],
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
  const mayMatch = ([signs]: Pattern) => signs.split(" ").some((sign) => lower.includes(sign));
  return [
    ...AFTER_A_LABEL.filter(mayMatch).map(([, source]) => new RegExp(source, "gi")),
    ...SHAPES.filter(mayMatch).map(([, source]) => new RegExp(raw`()(?<![\w-])(?:${source})`, "g")),
  ].reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), text);
}

/** A text too long to look through quickly is taken to hold one. */
export function holdsSecret(text: string): boolean {
  return text.length > 100_000 || redact(text) !== text;
}
