// One name against one pattern, as the shell, `find` and `case` match: `*` also spans slashes.

export const hasWildcard = (text: string): boolean => /[*?[]/.test(text);

/** More than the longest file name, of 255 characters, can take. */
const MAX_STEPS = 100_000;
const SET = /^\[([!^]?)((?:\[:\w+:\]|.)(?:\[:\w+:\]|(?!\[:\w+:\])[^\]])*)\]/s;
const CLASSES = new Map(Object.entries({
  digit: "0-9",
  lower: "a-z",
  upper: "A-Z",
  alpha: "a-zA-Z",
  alnum: "a-zA-Z0-9",
  xdigit: "0-9a-fA-F",
  space: " \t-\r",
}));

/** Backs up only to the last star, and gives up on a pattern that costs more than any real one. */
export function matchesWildcard(pattern: string, text: string): boolean {
  let [at, position, star, resume] = [0, 0, -1, 0];
  for (let steps = 0; position < text.length; steps++) {
    if (pattern[at] === "*") {
      if (at === pattern.length - 1) return true;
      [star, resume] = [++at, position];
      continue;
    }
    const length = matchOne(pattern, at, text[position]);
    if (length > 0) [at, position] = [at + length, position + 1];
    else if (star < 0 || steps > MAX_STEPS) return false;
    else [at, position] = [star, ++resume];
  }
  while (pattern[at] === "*") at++;
  return at === pattern.length;
}

/** How much of the pattern the character uses up, or 0. */
function matchOne(pattern: string, at: number, character: string): number {
  if (pattern[at] === "?") return 1;
  if (pattern[at] === "\\") return pattern[at + 1] === character ? 2 : 0;
  const set = pattern[at] === "[" && SET.exec(pattern.slice(at, at + 100));
  if (!set) return pattern[at] === character ? 1 : 0;
  const members = set[2].replace(/\[:(\w+):\]/g, (_, name) => CLASSES.get(name) ?? "");
  const isMember = [...members.matchAll(/(.)(?:-(.))?/gs)]
    .some(([, low, high = low]) => low <= character && character <= high);
  return isMember === (set[1] === "") ? set[0].length : 0;
}
