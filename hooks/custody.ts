// Gives the guards what only the session knows and can do. All of it is loaded on use.
import type { EventOf } from "../src/hosts/event.ts";
import { realPath } from "../src/platform/files.ts";
import { asArray } from "../src/platform/json.ts";
import { once } from "../src/platform/once.ts";
import type { Custody } from "../src/protection/losses/loss.ts";
import type { Scope } from "../src/protection/scope.ts";
import { readState, writeState } from "../src/state/session.ts";
import { firstBirths, ownCallTimes, uncommittedAuthors } from "../src/turn/mod.ts";
import { keep } from "../src/undo/mod.ts";
import type { HookContext } from "./hook.ts";

export function withCustody(event: EventOf<"before-tool">, context: HookContext): Scope {
  const { session } = context;
  const times = once(() => ownCallTimes(session));
  const births = once(() => firstBirths(session));
  const shelved = () => asArray(readState(session, "shelved")?.paths).map(String);
  const custody: Custody = {
    authorsOf: (paths, revision) => uncommittedAuthors(paths, revision, context),
    wasAtWork: async (time) => !!time && (await times())(time.getTime()),
    firstBirthOf: (path) => births().get(realPath(path)),
    shelved,
    noteShelved(paths) {
      writeState(session, "shelved", { paths: [...new Set([...shelved(), ...paths])] });
    },
    keep: (what) => keep(what, event, context),
  };
  return { ...context, custody };
}
