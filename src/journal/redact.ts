// Every quantifier that a pattern can re-enter is bounded, so redaction takes linear time.

const { raw } = String;

const MASK = "[redacted]";
/** A quoted string, or a bare word. A reference to a variable gives nothing away. */
const VALUE = raw`(?!\\?["']?\$[\w{(]|\[redacted\])` +
  raw`(?:\\"[^"]{0,999}"|"(?:[^"\\]|\\.){0,999}"|'[^']{0,999}'|\\?["']?[^\s"';&|<>]+)`;
const SECRET_NAME = raw`(?:secret|token|pass(?:word|wd|phrase)?|pwd|credential|` +
  raw`(?:api|access|private|auth|signing|license|master|account|app|[_.-])key|\bkey|` +
  raw`(?<![a-z])(?:auth|sig|pat|pw|dsn|salt)|signature|session_?id|cookie|webhook)` +
  raw`s?(?:[_.-][\w.-]{0,30}|\d{1,3})?`;
/** What `SECRET_NAME` cannot match without. */
const NAMED = "secret token pass pw credential key auth sig pat dsn salt session cookie webhook";

/**
 * Compiling all patterns would take longer than the rest of a hook. So each comes with words of
 * which its matches hold one, in lower case, and is compiled only for a text that does too.
 */
type Pattern = readonly [signs: string, source: string];

/** Each keeps its first group and masks the rest. */
const AFTER_A_LABEL: readonly Pattern[] = [
  ["-----begin", raw`(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----)(?:[^-]|-(?!----END))*`],
  ["://", raw`(://[^\s/:@]{0,200}:)(?!\$)[^\s"']{1,500}(?=@[\w[.-])(?<!:\d{1,5}/\S{0,500})`],
  ["://", raw`(://)[\w.~%-]{20,500}(?=[@:][^\s/]{0,40}@|@)`],
  [
    "authorization cookie",
    raw`(\b(?:authorization|cookie)\\?["']? {0,3}[:=] {0,3}\\?["']?(?:bearer |basic |token )?)` +
    raw`(?! {0,3}(?:bearer |basic |token )?\$)[^"'\n]+`,
  ],
  ["bearer", raw`(\bbearer )(?!\[)[\w.~+/=-]{8,}`],
  [NAMED, raw`(${SECRET_NAME}\\?["']?\]? {0,3}(?:=(?!=)|: {1,3}|:(?=\\?["'])) {0,3})${VALUE}`],
  ["key: token: secret:", raw`(\bx-[\w-]{0,30}(?:key|token|secret):)${VALUE}`],
  [NAMED, raw`((?:^|\s)-[\w-]{0,30}?${SECRET_NAME}(?<!stdin|file|path) {1,9})(?!-)${VALUE}`],
  [
    NAMED,
    raw`(\b(?:set|setx|setenv|put) {1,9}(?:-\w{1,3} )?\S{0,80}?${SECRET_NAME} {1,9})` +
    raw`(?!-)${VALUE}`,
  ],
  [
    "secret parameter",
    raw`(\b(?:secret|secrets|parameter)\b.{0,200}?\s(?:--body|-b|--value)[ =])${VALUE}`,
  ],
  [
    "-u -a",
    raw`((?:\s-u|--(?:proxy-)?user|\s-a|--auth)[ =]?["']?[^\s:"']{0,100}:)(?!\$|\d{1,6}\b)[^\s"']+`,
  ],
  ["mysql mariadb", raw`(\b(?:mysql|mariadb)\w{0,9}\b.{0,200}?\s-p)${VALUE}`],
  [
    "sshpass login mongo sqlcmd 7z",
    raw`(\b(?:sshpass|login|mongo\w{0,9}|sqlcmd|7z)\b.{0,200}?\s-p ?)${VALUE}`,
  ],
  ["redis-cli", raw`(\bredis-cli\b.{0,200}?\s-a )${VALUE}`],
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
