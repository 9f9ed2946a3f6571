/** A fault stops a hook from working. A note is worth knowing, and does not. */
export interface Diagnosis {
  readonly level: "ok" | "note" | "fault";
  readonly message: string;
  readonly fix?: string;
}

export const ok = (message: string): Diagnosis => ({ level: "ok", message });
export const note = (message: string, fix?: string): Diagnosis => ({ level: "note", message, fix });
export const fault = (message: string, fix: string): Diagnosis => ({
  level: "fault",
  message,
  fix,
});

export const REINSTALL = `run "clawback install"`;
