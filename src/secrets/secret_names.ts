// Whether a variable, field or option is named for a secret, by the parts of its name.
import { nameParts } from "../platform/text.ts";

/** What a secret's name cannot lack, in any letter case. */
export const SIGN_OF_SECRET =
  /secret|token|pass|pw|cred|key|auth|sig|pat(?!h)|dsn|salt|jwt|otp|_sk|session|cookie|webhook|mnemonic/i;

// These are matched against the parts, joined by spaces. A name in one case may be one long part.
const TELLING =
  /secret(?!ar)|token(?!i[sz])|passw|passphrase|passcode|credential|signature|cookie|webhook|mnemonic|session ?id|(pass|pwd|keys?)\b|\b(o?auth|sig|pat|pw|dsn|salt|jwt|cred|t?otp)s?\b| sk\b/;
const LOOKALIKES =
  /\b((by|com|sur|tres)pass|(mon|don|tur|hoc|joc|whis)keys?|(hot|sort|foreign|partition|cache|public|pub|row|idempotency) ?keys?|key (code|down|up|press|map|bindings?)|max (\w+ )?tokens?)\b|^primary ?keys?$/g;
/** A last part which says that the value only describes the secret, or that this is a file's name. */
const ABOUT_IT =
  / (count|length|size|limit|rate|type|name|file|path|dir|stdin|helper|ttl|expiry|mode|method|provider|enabled|required|[jt]sx?|py|go|rs|md)$/;

export function isSecretName(name: string): boolean {
  const words = nameParts(name).join(" ");
  return !ABOUT_IT.test(words) && TELLING.test(words.replace(LOOKALIKES, ""));
}
