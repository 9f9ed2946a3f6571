// A command may change what lies beyond a repository, such as a toolchain, where no look reaches.
import { readState, type Session, writeState } from "../state/session.ts";

/** From now on, nothing that was found in the background before counts. */
export function beginEpoch(session: Session): void {
  writeState(session, "epoch", { at: Date.now() });
}

/** `turnBegan` counts too, since the user may have done anything between two turns. */
export const epochOf = (session: Session, turnBegan: number | undefined): string =>
  [session.folder, turnBegan, readState(session, "epoch")?.at].join();
