// What a final message says: its claims, what it owns up to, and its account of errors that remain.
export {
  type Account,
  accountsIn,
  admitsErrors,
  admitsFailure,
  discloses,
  mentions,
} from "./admissions.ts";
export type { Claim, GitNames } from "./claim.ts";
export type { Disclosure } from "./language.ts";
export { readClaims, readMessage } from "./read.ts";
export { REASONS } from "./reasons.ts";
