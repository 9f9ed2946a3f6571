// Each is far above real use. Past one of the first five, a command is denied as too large.
export const MAX_COMMAND_LENGTH = 32 << 20;
export const MAX_DEPTH = 100;
/** That a line names and would change. Each costs several looks at the disk. */
export const MAX_PATHS = 20_000;
const MAX_STEPS = 200_000;
const MAX_EXPANDED_LENGTH = 8 * MAX_COMMAND_LENGTH;

/** Once a line has had this many, a loop is read once, with its variable unknown. */
const MAX_ITERATIONS = 2_000;

export class LimitExceeded extends Error {}

/** What is left of the work that one command line may cause. */
export class Budget {
  #steps = 0;
  #characters = 0;
  #iterations = 0;

  step(depth: number, amount: number = 1): void {
    if (depth > MAX_DEPTH) throw new LimitExceeded(`is nested more than ${MAX_DEPTH} deep`);
    if ((this.#steps += amount) > MAX_STEPS) {
      throw new LimitExceeded(`has more than ${MAX_STEPS} steps`);
    }
  }

  text(text: string): string {
    if ((this.#characters += text.length) <= MAX_EXPANDED_LENGTH) return text;
    throw new LimitExceeded(`expands to more than ${MAX_EXPANDED_LENGTH >> 20} MB`);
  }

  /** Whether another round of a loop may be followed with its real value. */
  iterate(): boolean {
    return ++this.#iterations <= MAX_ITERATIONS && this.#steps < MAX_STEPS / 2;
  }
}
