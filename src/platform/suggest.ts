/** ` Did you mean "x"?` for the choice that `word` most likely misspells, or nothing. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  const typed = word.slice(0, 64).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const known = choice.toLowerCase();
    const isPart = typed.length > 2 && known.includes(typed.replace(/^-+/, ""));
    const distance = Math.min(editDistance(typed, known), isPart ? 1.5 : Infinity);
    if (distance < bestDistance) [best, bestDistance] = [choice, distance];
  }
  return best === undefined ? "" : ` Did you mean "${best}"?`;
}

/** Insertions, deletions, replacements and swaps of neighbours each cost one. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? rows[i - 2][j - 2] + 1 : Infinity;
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, replace, swap);
    }
  }
  return rows[a.length][b.length];
}
