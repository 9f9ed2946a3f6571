export { hasWildcard, matchesWildcard } from "../platform/wildcard.ts";
