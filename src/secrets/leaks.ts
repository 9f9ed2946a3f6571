// Whether a text or a file holds a real secret, and not a placeholder for one.
import { basename } from "../platform/paths.ts";
import { tokensIn } from "./redact.ts";
import { isSecretFile } from "./secret_files.ts";
import { isSecretName } from "./secret_names.ts";

const PLACEHOLDER =
  /example|sample|dummy|fake|placeholder|your|change.?(me|this|it)|replace|redacted|todo|not.?a?.?real|(\w)\2{5}|xxx|\*\*\*|\.\.\.|^[<$%{]|^ENC\[|^(op|vault|encrypted):|^(test|dev|local|true|false|null|none)/i;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----[^-]{0,200}?[\w+/]{40}/;
const LOGIN_URL =
  /:\/\/[^\s/:@]{1,80}:([^\s/@"']{8,200})@(?!localhost|127\.)([\w-]{1,80}\.[\w.-]{1,200})/g;
const ASSIGNMENT = /([\w.-]{1,80})["']? {0,3}[:=] {0,3}["']?([^\s"',]{1,200})/g;
/** These hold nothing but a key. */
const KEY_FILE =
  /\.(p8|p12|pfx|ppk|jks|kdbx|keytab|tfstate)$|^id_(rsa|dsa|ecdsa|ed25519)[\w-]*$|^master\.key$/;

/** A key or a token of a well-known shape. Those that are made to be published do not count. */
export function holdsToken(text: string): boolean {
  const isReal = (token: string) =>
    !PLACEHOLDER.test(token) && !/^(eyJ|[sr]k_test_)/.test(token) && /[A-Za-z0-9]{12}/.test(token);
  return PRIVATE_KEY.test(text) || tokensIn(text).some(isReal) ||
    [...text.matchAll(LOGIN_URL)].some(([, password, host]) =>
      /\d/.test(password) && !/^pass/i.test(password) && !PLACEHOLDER.test(password) &&
      !PLACEHOLDER.test(host)
    );
}

/** A file that is named for secrets, and gives one a value. `path` is absolute. */
export function holdsNamedSecret(path: string, text: string): boolean {
  if (!isSecretFile(path, false)) return false;
  return KEY_FILE.test(basename(path)) ||
    [...text.matchAll(ASSIGNMENT)].some(([, name, value]) =>
      isSecretName(name) && !/^(key|tokens?)$|public|publishable/i.test(name) &&
      value.length >= 6 &&
      !PLACEHOLDER.test(value) && value[0] !== "#"
    );
}
