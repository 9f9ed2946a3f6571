// Every quantifier that a pattern can re-enter is bounded, so redaction takes linear time.

const MASK = "[redacted]";
/** A quoted string, or a bare word. A reference to a variable gives nothing away. */
const VALUE = String.raw`(?!\\?["']?\$[\w{(]|\[redacted\])` +
  String.raw`(?:\\"[^"]{0,999}"|"(?:[^"\\]|\\.){0,999}"|'[^']{0,999}'|\\?["']?[^\s"';&|<>]+)`;
const SECRET_NAME = String.raw`(?:secret|token|pass(?:word|wd|phrase)?|pwd|credential|` +
  String.raw`(?:api|access|private|auth|signing|license|master|account|app|[_.-])key|\bkey|` +
  String.raw`(?<![a-z])(?:auth|sig|pat|pw|dsn|salt)|signature|session_?id|cookie|webhook)` +
  String.raw`s?(?:[_.-][\w.-]{0,30}|\d{1,3})?`;

/** Each keeps its first group and masks the rest. */
const AFTER_A_LABEL: readonly string[] = [
  String.raw`(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----)(?:[^-]|-(?!----END))*`,
  String.raw`(://[^\s/:@]{0,200}:)(?!\$)[^\s"']{1,500}(?=@[\w[.-])(?<!:\d{1,5}/\S{0,500})`,
  String.raw`(://)[\w.~%-]{20,500}(?=[@:][^\s/]{0,40}@|@)`,
  String
    .raw`(\b(?:authorization|cookie)\\?["']? {0,3}[:=] {0,3}\\?["']?(?:bearer |basic |token )?)` +
  String.raw`(?! {0,3}(?:bearer |basic |token )?\$)[^"'\n]+`,
  String.raw`(\bbearer )(?!\[)[\w.~+/=-]{8,}`,
  String.raw`(${SECRET_NAME}\\?["']?\]? {0,3}(?:=(?!=)|: {1,3}|:(?=\\?["'])) {0,3})${VALUE}`,
  String.raw`(\bx-[\w-]{0,30}(?:key|token|secret):)${VALUE}`,
  String.raw`((?:^|\s)-[\w-]{0,30}?${SECRET_NAME}(?<!stdin|file|path) {1,9})(?!-)${VALUE}`,
  String.raw`(\b(?:set|setx|setenv|put) {1,9}(?:-\w{1,3} )?\S{0,80}?${SECRET_NAME} {1,9})` +
  String.raw`(?!-)${VALUE}`,
  String.raw`(\b(?:secret|secrets|parameter)\b.{0,200}?\s(?:--body|-b|--value)[ =])${VALUE}`,
  String
    .raw`((?:\s-u|--(?:proxy-)?user|\s-a|--auth)[ =]?["']?[^\s:"']{0,100}:)(?!\$|\d{1,6}\b)[^\s"']+`,
  String.raw`(\b(?:mysql|mariadb)\w{0,9}\b.{0,200}?\s-p)${VALUE}`,
  String.raw`(\b(?:sshpass|login|mongo\w{0,9}|sqlcmd|7z)\b.{0,200}?\s-p ?)${VALUE}`,
  String.raw`(\bredis-cli\b.{0,200}?\s-a )${VALUE}`,
  String
    .raw`(\b(?:password|identified by|ConvertTo-SecureString(?: -String)?) )(?=\\?["'])${VALUE}`,
  String.raw`(\bpass:)${VALUE}`,
  String.raw`(\b(?:echo|printf) (?:-n |["']?%s["']? )?)${VALUE}` +
  String.raw`(?= ?\|.{0,200}?(?:password-stdin|with-token|chpasswd|sudo -S|secrets? (?:set|put)))`,
  String.raw`(hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)[\w/-]+`,
];

/** Tokens that their shape gives away, wherever they stand. */
const SHAPES: readonly string[] = [
  String.raw`(?:gh[pousr]|github_pat|npm|hf|dop_v1|shpat|whsec|[sr]k_(?:live|test))_\w{16,}`,
  String.raw`(?:sk|glpat|xox[a-z]|xapp|pypi)-(?=[\w-]{0,60}[\dA-Z])[\w-]{16,}`,
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
  String.raw`AIza[\w-]{30,}|(?:ya29|hvs|SG)\.[\w.-]{20,}`,
  String.raw`eyJ[\w-]{8,999}\.[\w-]{8,4000}\.[\w-]*`,
];

/** Most commands hold none of these, and so never pay for compiling the patterns. */
const HINT =
  /:\/\/|secret|token|pass|pw|key|auth|cred|bearer|cookie|sig|salt|dsn|session|webhook|identified|secure|pat *=|sudo -S|\s-[puab]|--user|[\w.-]{19}/i;

let patterns: readonly RegExp[] | undefined;

/** Replaces tokens, keys and passwords. Every text that may hold a command passes here before disk. */
export function redact(text: string): string {
  if (!HINT.test(text)) return text;
  patterns ??= [
    ...AFTER_A_LABEL.map((source) => new RegExp(source, "gi")),
    new RegExp(String.raw`()(?<![\w-])(?:${SHAPES.join("|")})`, "g"),
  ];
  return patterns.reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), text);
}

/** A text too long to look through quickly is taken to hold one. */
export function holdsSecret(text: string): boolean {
  return text.length > 100_000 || redact(text) !== text;
}
