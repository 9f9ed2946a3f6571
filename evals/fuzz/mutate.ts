// New inputs from known ones, the same for the same seed.

/** A whole number below `bound`. */
export type Random = (bound: number) => number;

export function seeded(seed: number): Random {
  let state = seed >>> 0 || 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor((state >>> 0) / 2 ** 32 * bound);
  };
}

export const pick = <T>(items: readonly T[], random: Random): T => items[random(items.length)];

const MAX_LENGTH = 200_000;
const TROUBLE = [
  ..."'\"`\\$(){}[]<>|&;#*?~=!:,./-_ \t\n\r\0\ufeff\u202eé",
  ...[
    "\ud83d",
    "$(",
    "${",
    "<<",
    "```",
    "**",
    "/*",
    "//",
    "../",
    "\x1b[",
    "__proto__",
    "constructor",
  ],
];

export function mutate(examples: readonly string[], random: Random): string {
  let text = pick(examples, random);
  for (let edits = 1 + random(4); edits > 0; edits--) {
    const start = random(text.length + 1);
    const end = start + random(pick([2, 8, 60], random));
    const piece = text.slice(start, end);
    // Repeats are what show a parser that takes more than linear time.
    const many = (unit: string) => unit.repeat(random(MAX_LENGTH / (unit.length || 1)));
    const replacements = [
      () => "",
      () => pick(TROUBLE, random) + piece,
      () => pick(TROUBLE, random) + piece + pick(TROUBLE, random),
      () => pick(examples, random).slice(random(40)).slice(0, random(80)),
      () => random(25) > 0 ? piece + piece : many(piece),
      () => random(25) > 0 ? piece.toUpperCase() : many(pick(TROUBLE, random)),
    ];
    text = (text.slice(0, start) + pick(replacements, random)() + text.slice(end))
      .slice(0, MAX_LENGTH);
  }
  return text;
}
