import editDistance from "damerau-levenshtein";

/** ` Did you mean "x"?` for the choice that `word` most likely misspells, or nothing. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  const typed = word.slice(0, 64).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const known = choice.toLowerCase();
    const isPart = typed.length > 2 && known.includes(typed.replace(/^-+/, ""));
    const distance = Math.min(editDistance(typed, known).steps, isPart ? 1.5 : Infinity);
    if (distance < bestDistance) [best, bestDistance] = [choice, distance];
  }
  return best === undefined ? "" : ` Did you mean "${best}"?`;
}
