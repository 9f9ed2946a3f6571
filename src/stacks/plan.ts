import type { Scope } from "../protection/scope.ts";
import type { Plan } from "./check.ts";

/** The checks that `changed` files call for. They are relative to `root`, and may be deleted. */
export function planChecks(
  _root: string,
  _changed: readonly string[],
  _scope: Scope,
): Promise<Plan> {
  return Promise.resolve({ checks: [], problems: [] });
}
