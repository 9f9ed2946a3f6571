// How a formatter's result differs from what the agent wrote.

/** Each comparison reads the whole file, and only the first few lines are ever shown. */
const MAX_COMPARED = 200;

/** Less spacing, punctuation and letter case, all of which formatters change freely. */
const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, "").toLowerCase();

export const isLayoutOnly = (written: string, formatted: string): boolean =>
  lettersOf(written) === lettersOf(formatted);

/** The lines that went, marked `-`, and that came, marked `+`. Where words changed, only those. */
export function changedLines(written: string, formatted: string): string[] {
  const showsLayout = isLayoutOnly(written, formatted);
  const onlyIn = (text: string, other: string, mark: string): string[] => {
    const [lines, letters] = [new Set(other.split(/\r?\n/)), lettersOf(other)];
    return text.split(/\r?\n/).filter((line) => line.trim() && !lines.has(line))
      .slice(0, MAX_COMPARED)
      .filter((line) => showsLayout || !letters.includes(lettersOf(line)))
      .map((line) => mark + line);
  };
  return [...onlyIn(written, formatted, "-"), ...onlyIn(formatted, written, "+")];
}
