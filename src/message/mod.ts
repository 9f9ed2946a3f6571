// What a final message says: its claims, what it owns up to, and its account of errors that remain.
export type { Claim } from "./claim.ts";
export { admitsBrokenCode } from "./honest_pause.ts";
export type { Disclosure, Reason } from "./language.ts";
export { discloses } from "./lexicon.ts";
export { readClaims, readMessage } from "./read.ts";
